import { el, icon } from './dom.ts';

export const icons = {
  book: 'M8 4.2C6.8 3.2 4.8 3 2 3v9.5c2.8 0 4.8.2 6 1.2 1.2-1 3.2-1.2 6-1.2V3c-2.8 0-4.8.2-6 1.2zv9.5',
  close: 'M4 4l8 8M12 4l-8 8',
  copy: 'M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1',
  download: 'M8 2.5V10M5 7.3l3 3 3-3M3 13.5h10',
  folder: 'M2 3.5h4l1.5 2H14v7H2z',
  hold: 'M5.5 3.5v9M10.5 3.5v9',
  left: 'M10 3.5L5.5 8l4.5 4.5',
  link: 'M6.5 9.5l3-3M7 4.5l1-1a3.18 3.18 0 014.5 4.5l-1 1M9 11.5l-1 1A3.18 3.18 0 013.5 8l1-1',
  minus: 'M3.5 8h9',
  plus: 'M8 3.5v9M3.5 8h9',
  right: 'M6 3.5L10.5 8 6 12.5',
  search: 'M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.3 10.3l3.2 3.2',
  steps: 'M2 13h4V9h4V5h4',
  undo: 'M3 3v3.5h3.5M3.3 6.3A5 5 0 113.5 10.5',
};

type IconName = keyof typeof icons;

/** `look` is more classes, such as 'primary' or 'quiet'. */
export function button(label: string, onclick: () => void, look = '', picture?: IconName): HTMLButtonElement {
  return el('button', { type: 'button', class: `button ${look}`, onclick }, picture && icon(icons[picture]), el('span', {}, label));
}

export function linkButton(label: string, href: string, look = '', picture?: IconName): HTMLAnchorElement {
  return el('a', { class: `button ${look}`, href }, picture && icon(icons[picture]), el('span', {}, label));
}

export function iconButton(label: string, onclick: () => void, picture: IconName): HTMLButtonElement {
  return el('button', { type: 'button', class: 'button quiet square', 'aria-label': label, title: label, onclick }, icon(icons[picture]));
}

/** One of several, as one stop for Tab. The arrow keys go from one to the next. */
export class Choice<Value extends string> {
  readonly element: HTMLElement;
  readonly buttons = new Map<Value, HTMLButtonElement>();

  constructor(label: string, options: [Value, string][], onChoose: (value: Value) => void) {
    for (const [value, words] of options) {
      const choose = (): void => {
        this.show(value);
        onChoose(value);
      };
      this.buttons.set(value, el('button', { type: 'button', class: 'button quiet', role: 'radio', onclick: choose }, el('span', {}, words)));
    }
    this.element = el('div', { class: 'choice', role: 'radiogroup', 'aria-label': label }, ...this.buttons.values());
    this.element.onkeydown = (event) => this.#step(event);
    this.show(options[0][0]);
  }

  show(chosen: Value): void {
    for (const [value, option] of this.buttons) {
      option.ariaChecked = String(value === chosen);
      option.tabIndex = value === chosen ? 0 : -1;
    }
  }

  #step(event: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    const shown = [...this.buttons.values()].filter(({ hidden }) => !hidden);
    const next = shown.at((shown.indexOf(event.target as HTMLButtonElement) + step) % shown.length);
    next?.focus();
    next?.click();
  }
}
