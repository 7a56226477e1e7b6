import { autocompletion, closeCompletion, insertCompletionText, pickedCompletion, selectedCompletion, snippet } from '@codemirror/autocomplete';
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { Prec } from '@codemirror/state';
import type { Extension } from '@codemirror/state';
import { keymap } from '@codemirror/view';
import type { EditorView } from '@codemirror/view';

import { markupText } from '../language/protocol.ts';
import type { CompletionItem } from '../language/protocol.ts';
import type { LanguageSession } from '../language/session.ts';
import { el } from '../ui/dom.ts';
import { markdown } from '../ui/markdown.ts';
import { changesOf, offsetOf, positionOf } from './positions.ts';

const snippetFormat = 2;
const [invoked, bySign] = [1, 2];

/** CodeMirror wants every stop in braces, and goes to stop 0 last as the protocol does. */
function templateOf(text: string): string {
  return text.replace(/\$(\d+)/g, '${$1}').replace(/\$\{(\d+)\|([^,|]*)[^}]*\}/g, '${$1:$2}').replace(/\\([$\\])/g, '$1');
}

function completionOf(item: CompletionItem): Completion {
  const text = item.textEdit?.newText ?? item.insertText ?? item.label;
  const help = markupText(item.documentation ?? '');
  return {
    label: item.filterText ?? item.label,
    displayLabel: item.label,
    detail: item.detail?.startsWith(item.label) ? item.detail.slice(item.label.length) : (item.detail ?? ''),
    sortText: item.sortText ?? item.label,
    apply(view, completion, from, to) {
      if (item.insertTextFormat === snippetFormat) snippet(templateOf(text))(view, completion, from, to);
      else view.dispatch({ ...insertCompletionText(view.state, text, from, to), annotations: pickedCompletion.of(completion) });
      // This is an import, above the name, so its place has not moved.
      if (item.additionalTextEdits) view.dispatch({ changes: changesOf(view.state.doc, item.additionalTextEdits) });
    },
    type: item.insertTextFormat === snippetFormat || item.additionalTextEdits ? 'more' : 'word',
    info: () => (help ? el('div', { class: 'prose' }, ...markdown(help)) : null),
  };
}

/** A word that is typed out needs no completing, so Enter after it is a new line. */
function passOverTypedWord(view: EditorView): boolean {
  const chosen = selectedCompletion(view.state);
  const { head } = view.state.selection.main;
  if (chosen?.type === 'word' && view.state.sliceDoc(Math.max(0, head - chosen.label.length), head) === chosen.label) closeCompletion(view);
  return false;
}

export function completion(session: LanguageSession): Extension {
  async function source(context: CompletionContext): Promise<CompletionResult | null> {
    const { doc } = context.state;
    const typed = context.matchBefore(/\w*/)?.text ?? '';
    const start = context.pos - typed.length;
    const triggers = session.capabilities.completionProvider?.triggerCharacters ?? [];
    const triggered = /[.:@"]/.test(doc.sliceString(start - 1, start)) && triggers.includes(doc.sliceString(start - 1, start));
    // After `do` or `end`, Enter must be a new line.
    const finished = /^(?:\d.*|do|end|else)$/.test(typed) || context.matchBefore(/\d\./) !== null;
    if (!context.explicit && (finished || (!typed && !triggered))) return null;

    const triggerKind = typed || context.explicit ? invoked : bySign;
    const answer = await session.ask(doc, 'completion', { position: positionOf(doc, context.pos), context: { triggerKind } });
    const items = Array.isArray(answer) ? answer : (answer?.items ?? []);
    const replaced = items[0]?.textEdit?.range.start;
    return {
      from: replaced ? offsetOf(doc, replaced) : start,
      options: items.map(completionOf),
      validFor: (text) => /^[:@]?\w*$/.test(text) && !/^(?:do|end|else)$/.test(text),
      getMatch: (option, matched) => (option.label === option.displayLabel ? (matched ?? []) : []),
    };
  }
  return [Prec.highest(keymap.of([{ key: 'Enter', run: passOverTypedWord }])), autocompletion({ override: [source], icons: false })];
}
