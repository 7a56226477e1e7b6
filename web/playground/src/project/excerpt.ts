// Cuts one effect out of a library file, with the parts of that file that it needs.
import { commentOrString } from './patterns.ts';

interface Definition {
  name: string;
  text: string;
}

const opening = /^(?:(?:effect|defp?|defstruct|enum)\s+(\w+)|(\w+)\s*(?:::|=))/;

/** In the library a definition starts at the left margin, right under its comments. */
function definitionsOf(file: string): Definition[] {
  const lines = file.split('\n');
  const starts = lines.flatMap((line, index) => {
    const [, named, constant] = opening.exec(line) ?? [];
    if (!named && !constant) return [];
    let first = index;
    while (lines[first - 1]?.startsWith('#')) first -= 1;
    return { name: named ?? constant, first };
  });
  return starts.map(({ name, first }, index) => {
    const body = lines.slice(first, starts[index + 1]?.first);
    while (/^(?:#|$)/.test(body.at(-1) ?? 'end')) body.pop();
    return { name, text: body.join('\n') };
  });
}

function namesIn(text: string): Set<string> {
  return new Set(text.replace(commentOrString, '').match(/(?<![\w:.])\w+/g));
}

/** The parts keep their order, which is that in which they are drawn. Undefined if the file has no such effect. */
export function excerpt(file: string, effect: string): string | undefined {
  const definitions = definitionsOf(file);
  const wanted = new Set(definitions.filter(({ name, text }) => name === effect && /^effect /m.test(text)));
  if (wanted.size === 0) return undefined;
  for (const { text } of wanted) {
    const names = namesIn(text);
    for (const other of definitions) if (names.has(other.name)) wanted.add(other);
  }
  const imports = file.match(/^import .*/gm)?.join('\n');
  return `${[imports, ...definitions.filter((each) => wanted.has(each)).map(({ text }) => text)].filter(Boolean).join('\n\n')}\n`;
}
