// Ways out of the page: the clipboard, and downloads.
import { button } from './buttons.ts';
import { el } from './dom.ts';

export function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  el('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Where the clipboard is refused, as on plain HTTP, it selects the text for the user to copy. */
export function copyButton(label: string, holder: HTMLElement, look = ''): HTMLButtonElement {
  const say = (words: string): void => copier.lastElementChild?.replaceChildren(words);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(holder instanceof HTMLInputElement ? holder.value : (holder.textContent ?? ''));
      say('Copied');
    } catch {
      if (holder instanceof HTMLInputElement) holder.select();
      else getSelection()?.selectAllChildren(holder);
      say('Selected, to copy');
    }
    setTimeout(() => say(label), 2500);
  }
  const copier = button(label, () => void copy(), look, 'copy');
  copier.ariaLive = 'polite';
  return copier;
}
