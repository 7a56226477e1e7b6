import { iconButton } from './buttons.ts';
import { el } from './dom.ts';
import type { Child } from './dom.ts';

interface DialogOptions {
  title: string;
  wide?: boolean;
  onClose?: () => void;
}

export function showDialog({ title, wide, onClose }: DialogOptions, ...body: Child[]): HTMLDialogElement {
  const dialog = el('dialog', { class: wide ? 'wide' : undefined, 'aria-label': title, closedby: 'any' });
  dialog.append(el('header', {}, el('h2', {}, title), iconButton('Close', () => dialog.close(), 'close')), el('div', { class: 'dialog-body' }, ...body));
  dialog.onclose = () => {
    dialog.remove();
    onClose?.();
  };
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
}
