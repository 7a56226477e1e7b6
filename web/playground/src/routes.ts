// What the part of the address after `#` says. The path is never used, so the site works from any folder.

const kinds = ['effect', 'example', 'draft', 'tutorial', 'share', 'new'] as const;

export interface Route {
  kind: (typeof kinds)[number] | 'gallery' | 'unknown';
  detail: string;
}

export function routeOf(hash: string): Route {
  const slash = hash.includes('/') ? hash.indexOf('/') : hash.length;
  const word = hash.slice(1, slash);
  return { kind: kinds.find((kind) => kind === word) ?? (hash.length <= 1 ? 'gallery' : 'unknown'), detail: hash.slice(slash + 1) };
}

/** Each step of the tutorial has one draft, so that coming back to it finds the user's changes. */
export const lessonDraft = (step: number): string => `lesson-${step}`;

export function lessonOf(draft: string): number | undefined {
  return draft.startsWith('lesson-') ? Number(draft.slice('lesson-'.length)) : undefined;
}

export function draftAddress(id: string): string {
  return lessonOf(id) ? `#tutorial/${lessonOf(id)}` : `#draft/${id}`;
}
