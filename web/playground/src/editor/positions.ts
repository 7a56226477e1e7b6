import type { ChangeSpec, Text } from '@codemirror/state';

import type { Position, Range, TextEdit } from '../language/protocol.ts';

export function offsetOf(text: Text, { line, character }: Position): number {
  if (line >= text.lines) return text.length;
  const { from, to } = text.line(line + 1);
  return Math.min(from + character, to);
}

export function positionOf(text: Text, offset: number): Position {
  const line = text.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

export function spanOf(text: Text, range: Range): { from: number; to: number } {
  return { from: offsetOf(text, range.start), to: offsetOf(text, range.end) };
}

export function changesOf(text: Text, edits: TextEdit[]): ChangeSpec[] {
  return edits.map((edit) => ({ ...spanOf(text, edit.range), insert: edit.newText }));
}

/** The one change that makes `after` of `before`, less what they share at both ends, so that the cursor stays. */
export function difference(before: string, after: string): { from: number; to: number; insert: string } {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head += 1;
  let tail = 0;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
