import { Refusal } from '../project/limits.ts';
import { button } from './buttons.ts';
import { showDialog } from './dialog.ts';
import { el } from './dom.ts';
import { withCode } from './words.ts';

/** Something that the user should read before going on. */
export function showNotice(title: string, paragraphs: string[]): void {
  const okay = button('OK', () => dialog.close(), 'primary');
  okay.autofocus = true;
  const text = el('div', { class: 'prose notice', role: 'alert' }, ...paragraphs.map((words) => el('p', {}, ...withCode(words))));
  const dialog = showDialog({ title }, text, el('div', { class: 'row end' }, okay));
}

export function reasonOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  return `Something went wrong: ${error instanceof Error ? error.message : String(error)}`;
}
