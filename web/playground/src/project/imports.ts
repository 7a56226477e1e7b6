// Files come to the page with no folders, so a path in a source means the file that has its last name.
import { limits } from './limits.ts';
import { atLineStart } from './patterns.ts';

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** Where `named` leads from the file at `from`. It starts with `..` if that is above the main source's folder. */
export function pathBeside(from: string, named: string): string {
  const parts = from.split('/').slice(0, -1);
  for (const part of named.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

function importsOf(source: string): string[] {
  const names = [...source.matchAll(atLineStart(/[ \t]*import[ \t]+"([^"\n]{1,500})"/))].map(([, name]) => name);
  return [...new Set(names)].filter((name) => name !== 'std').map((name) => (name.endsWith('.mote') ? name : `${name}.mote`));
}

/** Those of `sources` that `source` imports, directly or not, each under every path at which it is looked for. */
export function importedBy(source: string, sources: ReadonlyMap<string, string>): Map<string, string> {
  const found = new Map<string, string>();
  const imports = new Map<string, string[]>();
  const follow = (from: string, text: string): void => {
    if (!imports.has(text)) imports.set(text, importsOf(text).filter((name) => sources.has(baseName(name))).slice(0, limits.paths));
    for (const name of imports.get(text) ?? []) {
      if (found.size < limits.paths) found.set(pathBeside(from, name), sources.get(baseName(name)) ?? '');
    }
  };
  follow('', source);
  for (const [path, text] of found) follow(path, text);
  return found;
}
