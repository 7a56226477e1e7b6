import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(__dirname, '../../..');

export function read(path: string): string {
  return readFileSync(join(root, path), 'utf8');
}

/** The paths from the root of the files in a folder and below it. */
export function filesIn(folder: string, ending: string): string[] {
  return readdirSync(join(root, folder), { encoding: 'utf8', recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));
}

/** What the pattern's first group holds in each match: sorted, each once, and never none. */
export function namesIn(text: string, pattern: RegExp): string[] {
  const names = new Set(Array.from(text.matchAll(pattern), (match) => match[1] ?? ''));
  if (names.size === 0) throw new Error(`nothing matches ${pattern}`);
  return [...names].sort();
}
