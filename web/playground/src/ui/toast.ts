import { button, iconButton } from './buttons.ts';
import { el } from './dom.ts';
import { withCode } from './words.ts';

const staySeconds = 10;

export const toasts = el('div', { class: 'toasts', role: 'status' });

/** A passing note, which takes the place of the last. It stays while it has the pointer or the focus. */
export function toast(message: string, action?: { label: string; run: () => void }): void {
  const note = el('div', { class: 'toast' }, el('p', {}, ...withCode(message)));
  const act = (): void => {
    note.remove();
    action?.run();
  };
  const expire = (): void => {
    if (note.matches(':hover, :focus-within')) setTimeout(expire, 1000);
    else note.remove();
  };
  if (action) note.append(button(action.label, act));
  note.append(iconButton('Dismiss', () => note.remove(), 'close'));
  toasts.replaceChildren(note);
  setTimeout(expire, staySeconds * 1000);
}
