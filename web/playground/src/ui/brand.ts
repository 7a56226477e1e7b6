import { el } from './dom.ts';

export function brand(): HTMLElement {
  return el('a', { class: 'brand', href: '#', 'aria-label': 'Mote: the gallery' }, el('span', { class: 'spark' }), el('span', {}, 'mote'));
}
