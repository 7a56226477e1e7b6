// Decorations that follow the text until they are replaced: what names mean, and the lines that a lesson adds.
import { StateEffect, StateField } from '@codemirror/state';
import type { Extension, Range } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';
import type { DecorationSet } from '@codemirror/view';

import type { LanguageSession } from '../language/session.ts';
import { spanOf } from './positions.ts';

function layer(): { field: Extension; set: (view: EditorView, marks: Range<Decoration>[]) => void } {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(marks, { effects, changes }) {
      for (const effect of effects) if (effect.is(replace)) return effect.value;
      return marks.map(changes);
    },
    provide: (self) => EditorView.decorations.from(self),
  });
  return { field, set: (view, marks) => view.dispatch({ effects: replace.of(Decoration.set(marks, true)) }) };
}

const meanings = layer();
const freshLines = layer();
export const marks = [meanings.field, freshLines.field];

const meaningMarks: Record<string, Decoration> = {
  parameter: Decoration.mark({ class: 'code-parameter' }),
  property: Decoration.mark({ class: 'code-field' }),
};

export async function refreshMeanings(view: EditorView, session: LanguageSession): Promise<void> {
  const { doc } = view.state;
  const tokens = await session.ask(doc, 'semanticTokens/full', {});
  if (!tokens || doc !== view.state.doc) return;
  const types = session.capabilities.semanticTokensProvider?.legend.tokenTypes ?? [];
  const found: Range<Decoration>[] = [];
  let line = 0;
  let character = 0;
  for (let at = 0; at < tokens.data.length; at += 5) {
    const [down = 0, along = 0, length = 0, type = 0] = tokens.data.slice(at, at + 4);
    line += down;
    character = down ? along : character + along;
    const { from, to } = spanOf(doc, { start: { line, character }, end: { line, character: character + length } });
    const mark = meaningMarks[types[type] ?? ''];
    if (mark && from < to) found.push(mark.range(from, to));
  }
  meanings.set(view, found);
}

/** Lines count from 1. */
export function markFreshLines(view: EditorView, lines: number[]): void {
  const fresh = Decoration.line({ class: 'fresh-line' });
  freshLines.set(view, lines.map((line) => fresh.range(view.state.doc.line(line).from)));
}
