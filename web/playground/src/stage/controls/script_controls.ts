// Hands a script the mouse and the keys. A touch screen gets a button for each key that the script names.

import { el } from '../../ui/dom.ts';
import type { ScriptInput } from '../protocol.ts';
import { SCRIPT_VIEW } from '../view.ts';

const MOST_TOUCH_KEYS = 8;
const ARROW_LABELS: Partial<Record<string, string>> = { left: '←', up: '↑', down: '↓', right: '→' };
const KEY_NAMES: Partial<Record<string, string>> = {
  Quote: 'apostrophe',
  Backquote: 'grave',
  BracketLeft: 'left_bracket',
  BracketRight: 'right_bracket',
  PageUp: 'page_up',
  PageDown: 'page_down',
};

/** A script's name for the key at that place on the keyboard. The engine passes over one that it does not know. */
function keyName(code: string): string {
  const plain = code.replace(/^(Key|Digit|Arrow)/, '').replace(/^(Shift|Control|Alt)(Left|Right)$/, '$2_$1');
  return KEY_NAMES[code] ?? plain.toLowerCase();
}

function keysNamedIn(source: string): string[] {
  const names = [...source.matchAll(/\bkey_(?:down|pressed)\(\s*:(\w{1,16})\s*\)/g)].map((match) => match[1]);
  return [...new Set(names)].slice(0, MOST_TOUCH_KEYS);
}

export class ScriptControls {
  readonly surface: HTMLElement;
  readonly touchKeys = el('div', { class: 'stage-touch-keys', role: 'group', 'aria-label': 'The script’s keys' });
  readonly caption = el('span', { class: 'stage-caption stage-script-caption', id: 'stage-script' });
  private buttons = 0;

  constructor(private readonly feed: (input: ScriptInput) => void) {
    const point = (event: PointerEvent): void => this.point(event);
    this.surface = el('div', {
      class: 'stage-surface stage-script',
      tabindex: 0,
      role: 'application',
      'aria-label': 'Script',
      'aria-describedby': 'stage-script',
      onpointerdown: (event: PointerEvent) => {
        this.surface.setPointerCapture(event.pointerId);
        point(event);
      },
      onpointermove: point,
      onpointerup: point,
      onpointercancel: () => this.setButtons(0),
      oncontextmenu: (event: Event) => event.preventDefault(),
      onkeydown: (event: KeyboardEvent) => this.key(event, true),
      onkeyup: (event: KeyboardEvent) => this.key(event, false),
      onfocus: () => this.focus(true),
      onblur: () => this.focus(false),
    });
    this.showCaption(false);
  }

  /** Takes the script's source, or undefined if none plays. */
  show(source: string | undefined): void {
    this.surface.hidden = this.caption.hidden = source === undefined;
    this.touchKeys.replaceChildren(...keysNamedIn(source ?? '').map((name) => this.touchKey(name)));
    this.touchKeys.hidden = this.touchKeys.childElementCount === 0;
  }

  private touchKey(name: string): HTMLElement {
    const set = (down: boolean) => (event: Event) => {
      event.preventDefault();
      this.feed({ kind: 'key', name, down });
    };
    const listeners = { onpointerdown: set(true), onpointerup: set(false), onpointercancel: set(false) };
    const attributes = { type: 'button', class: 'button', 'aria-label': `Key ${name}`, tabindex: -1, ...listeners };
    return el(
      'button',
      { ...attributes, oncontextmenu: (event: Event) => event.preventDefault() },
      ARROW_LABELS[name] ?? name,
    );
  }

  private point(event: PointerEvent): void {
    if (!event.isPrimary) return;
    const box = this.surface.getBoundingClientRect();
    const x = Math.round(((event.clientX - box.left) / box.width) * SCRIPT_VIEW.width);
    const y = Math.round(((event.clientY - box.top) / box.height) * SCRIPT_VIEW.height);
    this.feed({ kind: 'mouse', x, y });
    this.setButtons(event.buttons);
  }

  /** A second button raises no event of its own. The bits are left, right and middle, in a script's order. */
  private setButtons(buttons: number): void {
    for (let button = 0; button < 3; button++) {
      const bit = 1 << button;
      if ((buttons ^ this.buttons) & bit) this.feed({ kind: 'button', button, down: (buttons & bit) !== 0 });
    }
    this.buttons = buttons;
  }

  /** Tab still leaves, and the browser keeps its shortcuts. */
  private key(event: KeyboardEvent, down: boolean): void {
    if (event.key === 'Tab') return;
    if (!event.repeat) this.feed({ kind: 'key', name: keyName(event.code), down });
    if (event.ctrlKey || event.metaKey || event.altKey || /^F\d+$/.test(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  private focus(down: boolean): void {
    this.feed({ kind: 'focus', down });
    this.showCaption(down);
  }

  private showCaption(focused: boolean): void {
    this.caption.textContent = focused
      ? 'The script has the keys. Tab leaves.'
      : 'Click the script to give it the keys.';
  }
}
