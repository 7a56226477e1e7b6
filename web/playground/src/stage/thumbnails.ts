// The gallery's pictures. One worker draws them all, and only those in view.

import './thumbnails.css';

import { el } from '../ui/dom.ts';
import type { ThumbnailCommand, ThumbnailReport } from './protocol.ts';
import type { EffectInfo, Thumbnails } from './types.ts';
import { onReducedMotionChange, pixelRatio, prefersReducedMotion, watchVisibility } from './visibility.ts';

interface Card {
  id: number;
  effect: string;
  element: HTMLElement;
  seen: boolean;
}

class ThumbnailGallery implements Thumbnails {
  private worker: Worker | undefined;
  private readonly cards: Card[] = [];
  private readonly watch = watchVisibility((element, seen) => this.setSeen(element, seen));
  private held = prefersReducedMotion();
  private effects: Promise<EffectInfo[]> | undefined;
  private awaiting: { resolve(effects: EffectInfo[]): void; reject(error: Error): void } | undefined;

  constructor() {
    onReducedMotionChange((reduced) => (this.still = reduced));
  }

  get still(): boolean {
    return this.held;
  }

  set still(still: boolean) {
    this.held = still;
    for (const card of this.cards) if (card.seen) this.show(card);
  }

  catalogue(): Promise<EffectInfo[]> {
    return (this.effects ??= new Promise((resolve, reject) => {
      this.awaiting = { resolve, reject };
      this.send({ type: 'catalogue' });
    }));
  }

  create(effect: string): HTMLElement {
    const element = el('span', { class: 'thumbnail', 'aria-hidden': 'true', 'data-effect': effect });
    this.cards.push({ id: this.cards.length, effect, element, seen: false });
    this.watch(element);
    return element;
  }

  private setSeen(element: Element, seen: boolean): void {
    const card = this.cards.find((known) => known.element === element);
    if (!card) return;
    if (!element.firstChild) this.begin(card);
    card.seen = seen;
    this.show(card);
  }

  private begin(card: Card): void {
    const canvas = card.element.appendChild(el('canvas', { width: 1, height: 1 })).transferControlToOffscreen();
    this.send({ type: 'add', id: card.id, effect: card.effect, canvas }, [canvas]);
    for (const name of ['pointerenter', 'pointerleave', 'focus', 'blur']) {
      this.ownerOf(card).addEventListener(name, () => this.held && this.show(card));
    }
  }

  private ownerOf({ element }: Card): Element {
    return element.closest('a, button') ?? element;
  }

  private show(card: Card): void {
    const playing = !this.held || this.ownerOf(card).matches(':hover, :focus-visible');
    this.send({ type: 'show', id: card.id, seen: card.seen, playing, width: card.element.clientWidth * pixelRatio() });
  }

  private send(command: ThumbnailCommand, transfer: Transferable[] = []): void {
    if (!this.worker) {
      this.worker = new Worker(new URL('./engine/thumbnail_worker.ts', import.meta.url), {
        type: 'module',
        name: 'thumbnails',
      });
      this.worker.onmessage = ({ data }: MessageEvent<ThumbnailReport>) => this.hear(data);
      this.worker.onerror = (event) => this.hear({ type: 'broken', message: event.message || 'Check the connection.' });
    }
    this.worker.postMessage(command, transfer);
  }

  private hear(report: ThumbnailReport): void {
    if (report.type === 'catalogue') this.awaiting?.resolve(report.effects);
    else if (report.type === 'broken')
      this.awaiting?.reject(new Error(`The engine could not start. ${report.message}`));
    else this.cards[report.id].element.toggleAttribute('data-drawn', report.drawn);
  }
}

export function createThumbnails(): Thumbnails {
  return new ThumbnailGallery();
}
