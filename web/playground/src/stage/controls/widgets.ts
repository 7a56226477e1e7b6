import { el, icon } from '../../ui/dom.ts';

export const ICONS = {
  play: 'M4.5 2.8v10.4L13 8z',
  pause: 'M5 3v10M11 3v10',
  back: 'M3.5 3.5v9M12.5 3.5v9L6.5 8z',
  forward: 'M12.5 3.5v9M3.5 3.5v9l6-4.5z',
  restart: 'M2.8 8a5.2 5.2 0 1 0 1.7-3.85M2.8 2v3.2H6',
  stop: 'M4 4h8v8H4z',
  aim: 'M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M8 1.5v4M8 10.5v4M1.5 8h4M10.5 8h4',
  walls: 'M2 3h12v10H2zM2 6.3h12M2 9.7h12M8 3v3.3M5.3 6.3v3.4M10.7 6.3v3.4M8 9.7V13',
  area: 'M6 2h4v4h4v4h-4v4H6v-4H2V6h4z',
  text: 'M3 5V3h10v2M8 3v10M6 13h4',
  undo: 'M5.5 3 2.5 6l3 3M2.5 6h7.3a3.5 3.5 0 0 1 0 7H6.5',
  clear: 'M6 13 2.5 9.5l7-7L14 7l-6 6zM6 6l4.5 4.5M8 13h6',
  dice: 'M2.5 2.5h11v11h-11zM5.3 5.3h.1M8 8h.1M10.7 10.7h.1M10.7 5.3h.1M5.3 10.7h.1',
  options: 'M2 4.5h6M11 4.5h3M2 11.5h3M8 11.5h6M9.5 2.5v4M6.5 9.5v4',
};

export function iconButton(outline: string, label: string, key: string, onclick: () => void): HTMLButtonElement {
  const title = key ? `${label} (${key})` : label;
  return el(
    'button',
    { type: 'button', class: 'button quiet square', 'aria-label': label, title, onclick },
    icon(outline),
  );
}

/** Leaves the page alone when nothing has changed, which is most frames. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function hasModifier(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey || event.altKey;
}
