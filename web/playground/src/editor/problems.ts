// The server's diagnostics, each with its quick fixes: as underlines, and as a list under the editor.
import { setDiagnostics } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';

import type { Diagnostic, TextEdit, WorkspaceEdit } from '../language/protocol.ts';
import type { LanguageSession } from '../language/session.ts';
import { el } from '../ui/dom.ts';
import { withCode } from '../ui/words.ts';
import { changesOf, spanOf } from './positions.ts';

interface Problem {
  from: number;
  to: number;
  line: number;
  severity: 'error' | 'warning';
  message: string;
  fixes: { name: string; apply: () => void }[];
}

function count(amount: number, noun: string): string {
  return amount === 0 ? '' : `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export class Problems {
  readonly list = el('ul', { class: 'problems', 'aria-label': 'Problems', hidden: true });
  readonly summary = el('span', { class: 'check', role: 'status' });

  readonly #view: EditorView;
  readonly #session: LanguageSession;
  #problems: Problem[] = [];

  constructor(view: EditorView, session: LanguageSession) {
    this.#view = view;
    this.#session = session;
  }

  clear(): void {
    this.#present([]);
    this.#say('waiting', 'Checking…');
  }

  async show(text: Text, diagnostics: Diagnostic[] | null): Promise<void> {
    if (text !== this.#view.state.doc) return;
    const problems = await Promise.all((diagnostics ?? []).map((diagnostic) => this.#problemOf(text, diagnostic)));
    if (text !== this.#view.state.doc) return;
    this.#present(problems.sort((a, b) => a.severity.localeCompare(b.severity) || a.from - b.from));
    const errors = problems.filter(({ severity }) => severity === 'error').length;
    const counts = [count(errors, 'error'), count(problems.length - errors, 'warning')].filter(Boolean);
    if (diagnostics) this.#say(problems[0]?.severity ?? 'good', counts.join(', ') || 'No problems');
    else this.#say('warning', 'Not checked: the checker stopped. An edit starts it again');
  }

  /** Applies the first fix on the cursor's line, or else the first of all. */
  fixNearest(): boolean {
    const { doc, selection } = this.#view.state;
    const fixable = this.#problems.filter(({ fixes }) => fixes.length > 0);
    const here = fixable.find(({ line }) => line === doc.lineAt(selection.main.head).number);
    (here ?? fixable[0])?.fixes[0]?.apply();
    return true;
  }

  async #problemOf(text: Text, diagnostic: Diagnostic): Promise<Problem> {
    const { range, message, severity } = diagnostic;
    const actions = await this.#session.ask(text, 'codeAction', { range, context: { diagnostics: [diagnostic], only: ['quickfix'] } });
    // The server gives the fixes of the whole line.
    const isThis = (other: Diagnostic): boolean => other.message === message && other.range.start.character === range.start.character;
    const editsOf = (edit: WorkspaceEdit = {}): TextEdit[] => Object.entries(edit.changes ?? {}).flatMap(([uri, edits]) => (this.#session.isOpen(uri) ? edits : []));
    const fixes = (actions ?? []).filter(({ diagnostics }) => diagnostics?.some(isThis)).map(({ title, edit }) => ({
      name: title.replaceAll('`', ''),
      apply: () => {
        if (text !== this.#view.state.doc) return;
        this.#view.dispatch({ changes: changesOf(text, editsOf(edit)), scrollIntoView: true, userEvent: 'fix' });
        this.#view.focus();
      },
    }));
    return { ...spanOf(text, range), line: range.start.line + 1, severity: severity === 1 ? 'error' : 'warning', message, fixes };
  }

  #present(problems: Problem[]): void {
    this.#problems = problems;
    const marks = problems.map((problem) => ({
      ...problem,
      actions: problem.fixes,
      renderMessage: () => el('span', {}, ...withCode(problem.message)),
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
    this.list.replaceChildren(...problems.map((problem) => this.#row(problem)));
    this.list.hidden = problems.length === 0;
  }

  #row({ from, line, severity, message, fixes }: Problem): HTMLElement {
    const visit = (): void => {
      this.#view.dispatch({ selection: { anchor: Math.min(from, this.#view.state.doc.length) }, scrollIntoView: true });
      this.#view.focus();
    };
    return el(
      'li',
      { class: severity },
      el(
        'button',
        { class: 'problem', onclick: visit },
        el('span', { class: 'figure' }, el('span', { class: 'visually-hidden' }, `${severity} on `), `line ${line}`),
        el('span', {}, ...withCode(message)),
      ),
      ...fixes.map(({ name, apply }) => el('button', { class: 'button', onclick: apply }, name)),
    );
  }

  #say(state: string, words: string): void {
    this.summary.dataset.state = state;
    if (this.summary.textContent !== words) this.summary.textContent = words;
  }
}
