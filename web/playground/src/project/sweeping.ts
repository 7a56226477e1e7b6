// Frees the files that no draft has named for a day. Until then an undo, or another tab's save, may name one again.
import { fileStore } from './file-store.ts';

/** In localStorage, with a file's key: when a sweep first found that no draft names it. */
const prefix = 'mote/orphan/';
const orphanMilliseconds = 24 * 3600 * 1000;

export function markAsNamed(key: string): void {
  localStorage.removeItem(prefix + key);
}

/** It rejects if storage fails. */
export async function sweepFiles(namedKeys: () => string[]): Promise<void> {
  const orphans = new Set(await fileStore.keys());
  for (const key of namedKeys()) orphans.delete(key);
  for (const mark of Object.keys(localStorage)) {
    if (mark.startsWith(prefix) && !orphans.has(mark.slice(prefix.length))) localStorage.removeItem(mark);
  }
  const expired = [...orphans].filter((key) => Date.now() - Number(localStorage.getItem(prefix + key) ?? Infinity) > orphanMilliseconds);
  const removals = Promise.allSettled(expired.map(fileStore.remove));
  for (const key of orphans) if (!localStorage.getItem(prefix + key)) localStorage.setItem(prefix + key, String(Date.now()));
  await removals;
}
