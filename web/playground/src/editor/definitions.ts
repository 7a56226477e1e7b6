// Goes to where a name is defined. Another file's source opens in a dialog, to be read.
import { EditorState } from '@codemirror/state';
import type { Extension } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';

import type { Range } from '../language/protocol.ts';
import type { LanguageSession } from '../language/session.ts';
import { showDialog } from '../ui/dialog.ts';
import { el } from '../ui/dom.ts';
import { offsetOf, positionOf } from './positions.ts';
import { moteSyntax } from './syntax.ts';
import { wrapping } from './wrapping.ts';

function reveal(view: EditorView, range: Range): void {
  const anchor = offsetOf(view.state.doc, range.start);
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'start', yMargin: 60 }) });
  view.focus();
}

function peek(name: string, source: string, range: Range): void {
  const parent = el('div', { class: 'code peek' });
  const label = EditorView.contentAttributes.of({ 'aria-label': name });
  const view = new EditorView({ parent, doc: source, extensions: [moteSyntax, wrapping, lineNumbers(), highlightActiveLine(), EditorState.readOnly.of(true), label] });
  showDialog({ title: name, wide: true, onClose: () => view.destroy() }, parent);
  reveal(view, range);
}

export function definitions(session: LanguageSession): Extension {
  async function visit(view: EditorView, offset: number): Promise<void> {
    const { doc } = view.state;
    const [place] = [(await session.ask(doc, 'definition', { position: positionOf(doc, offset) })) ?? []].flat();
    if (!place || doc !== view.state.doc) return;
    if (session.isOpen(place.uri)) return reveal(view, place.range);
    const source = await session.sourceOf(place.uri);
    if (source !== undefined) peek(decodeURIComponent(place.uri.split('/').at(-1) ?? ''), source, place.range);
  }
  const fromCursor = (view: EditorView): boolean => {
    void visit(view, view.state.selection.main.head);
    return true;
  };
  return [
    keymap.of([{ key: 'F12', run: fromCursor }]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = event.button === 0 && (event.ctrlKey || event.metaKey) ? view.posAtCoords(event) : null;
        if (offset !== null) void visit(view, offset);
        return offset !== null;
      },
    }),
  ];
}
