import './editor.css';

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { nextDiagnostic } from '@codemirror/lint';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import { EditorState, Transaction } from '@codemirror/state';
import type { Extension } from '@codemirror/state';
import * as cm from '@codemirror/view';

import { LanguageSession } from '../language/session.ts';
import type { ToolsWorker } from '../language/tools-worker.ts';
import { limits } from '../project/limits.ts';
import { atLineStart } from '../project/patterns.ts';
import type { Project } from '../project/project.ts';
import { debounce } from '../ui/debounce.ts';
import { el } from '../ui/dom.ts';
import { toast } from '../ui/toast.ts';
import { byteSize } from '../ui/words.ts';
import { colours, refreshColours } from './colours.ts';
import { completion } from './completion.ts';
import { definitions } from './definitions.ts';
import { hover, signatureHelp } from './hints.ts';
import { markFreshLines, marks, refreshMeanings } from './marks.ts';
import { changesOf, difference, offsetOf } from './positions.ts';
import { Problems } from './problems.ts';
import { moteSyntax } from './syntax.ts';
import { wrapping } from './wrapping.ts';

const checkAfterMilliseconds = 150;
const mostDecoratedLength = 300_000;

const withinLimit = EditorState.changeFilter.of(({ newDoc }) => {
  if (newDoc.length <= limits.sourceBytes) return true;
  toast(`That would make the source larger than ${byteSize(limits.sourceBytes)}, the most that Mote loads.`);
  return false;
});

const plainEditing: Extension = [
  cm.lineNumbers(),
  cm.highlightActiveLine(),
  cm.highlightActiveLineGutter(),
  cm.highlightSpecialChars(),
  cm.drawSelection(),
  cm.EditorView.theme({}, { dark: true }),
  cm.EditorView.contentAttributes.of({ 'aria-label': 'Source', 'aria-description': 'To leave the editor, press Escape and then Tab.' }),
  // Dropped files are the page's to open, and are not pasted in.
  cm.EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
  EditorState.allowMultipleSelections.of(true),
  wrapping,
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  search({ top: true }),
  highlightSelectionMatches({ minSelectionLength: 3 }),
  withinLimit,
  cm.keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
  cm.keymap.of([{ key: 'Tab', run: acceptCompletion }, indentWithTab, { key: 'F8', run: nextDiagnostic }]),
];

export class Editor {
  readonly element = el('div', { class: 'code' });
  readonly problems: Problems;

  readonly #view = new cm.EditorView({ parent: this.element });
  readonly #session: LanguageSession;
  readonly #extensions: Extension;

  constructor(tools: ToolsWorker, onEdit: (source: string) => void) {
    const view = this.#view;
    const session = (this.#session = new LanguageSession(tools));
    this.problems = new Problems(view, session);
    session.onChecked = (text, diagnostics) => {
      if (text !== view.state.doc) return;
      void this.problems.show(text, diagnostics);
      if (text.length > mostDecoratedLength) return;
      void refreshColours(view, session);
      void refreshMeanings(view, session);
    };
    const check = debounce(() => session.sync(view.state.doc), checkAfterMilliseconds);
    const format = (): boolean => (void this.format(), true);
    this.#extensions = [
      cm.keymap.of([
        { key: 'Shift-Alt-f', run: format },
        // On a Mac, Alt makes another character of the letter, so only the key's place tells.
        { any: (_, { code, shiftKey, altKey, ctrlKey, metaKey }) => code === 'KeyF' && shiftKey && altKey && !ctrlKey && !metaKey && format() },
        { key: 'Mod-.', run: () => this.problems.fixNearest() },
      ]),
      [completion, hover, signatureHelp, colours, definitions].map((feature) => feature(session)),
      moteSyntax,
      marks,
      plainEditing,
      cm.EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (!docChanged) return;
        check();
        if (!transactions.every((change) => change.annotation(Transaction.remote))) onEdit(state.doc.toString());
      }),
    ];
  }

  /** It opens at the effect that plays. `freshLines` count from 1, and are marked as new. */
  open({ name, source, effect }: Project, companions: Map<string, string>, freshLines: number[]): void {
    const anchor = effect ? Math.max(0, source.search(atLineStart(new RegExp(`effect ${effect}\\b`)))) : 0;
    this.#view.setState(EditorState.create({ doc: source, selection: { anchor }, extensions: this.#extensions }));
    this.#view.dispatch({ effects: cm.EditorView.scrollIntoView(anchor, { y: 'start', yMargin: 130 }) });
    markFreshLines(this.#view, freshLines);
    this.problems.clear();
    this.setFiles(name, companions);
  }

  setFiles(name: string, companions: Map<string, string>): void {
    this.#session.open(name, companions);
    this.#session.sync(this.#view.state.doc);
  }

  /** One step that can be undone. An edit from `elsewhere` is not reported back. */
  replace(source: string, elsewhere = false): void {
    const changes = difference(this.#view.state.doc.toString(), source);
    const effects = elsewhere ? [] : cm.EditorView.scrollIntoView(changes.from, { y: 'nearest', yMargin: 40 });
    this.#view.dispatch({ changes, effects, annotations: [isolateHistory.of('full'), Transaction.remote.of(elsewhere)] });
  }

  /** Both count from 1. */
  reveal(line: number, column: number): void {
    const anchor = offsetOf(this.#view.state.doc, { line: Math.max(0, line - 1), character: Math.max(0, column - 1) });
    this.#view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.#view.focus();
  }

  async format(): Promise<void> {
    const { doc } = this.#view.state;
    const edits = await this.#session.ask(doc, 'formatting', { options: { tabSize: 2, insertSpaces: true } });
    if (doc !== this.#view.state.doc) return;
    if (edits?.length) this.#view.dispatch({ changes: changesOf(doc, edits), annotations: isolateHistory.of('full') });
    else toast(edits ? 'The source is in good form already.' : 'The source cannot be formatted until its syntax errors are fixed.');
  }
}
