// The canvases that the worker draws on, fitted to the room that there is.

import { el } from '../ui/dom.ts';
import { scaleToFit, sizeAt, viewOf, type Size, type View } from './view.ts';
import { pixelRatio } from './visibility.ts';

export class Screen {
  readonly element: HTMLElement;
  /** In the canvases' pixels. */
  room: Size = { width: 1, height: 1 };

  private readonly frame: HTMLElement;
  private readonly canvases = el('div', { class: 'stage-canvases' });
  private view = viewOf('cells');
  private ratio = 1;

  constructor(surfaces: HTMLElement[], onResize: () => void) {
    this.frame = el('div', { class: 'stage-frame' }, this.canvases, ...surfaces);
    this.element = el('div', { class: 'stage-room' }, this.frame);
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width === 0 || contentRect.height === 0) return;
      this.ratio = pixelRatio();
      this.room = { width: contentRect.width * this.ratio, height: contentRect.height * this.ratio };
      this.fit();
      onResize();
    }).observe(this.element);
  }

  /** A canvas serves one worker and one kind of context, so each worker gets a new pair. */
  renewCanvases(): { cells: OffscreenCanvas; pixels: OffscreenCanvas } {
    const [cells, pixels] = ['cells', 'pixels'].map((space) => el('canvas', { class: `stage-${space}` }));
    this.canvases.replaceChildren(cells, pixels);
    return { cells: cells.transferControlToOffscreen(), pixels: pixels.transferControlToOffscreen() };
  }

  show(view: View): void {
    const changed = JSON.stringify(view) !== JSON.stringify(this.view);
    this.view = view;
    if (this.frame.dataset.space !== view.space) this.frame.dataset.space = view.space;
    if (changed) this.fit();
  }

  clear(): void {
    delete this.frame.dataset.space;
  }

  private fit(): void {
    const { width, height } = sizeAt(this.view, scaleToFit(this.view, this.room));
    // A recording may have more cells than there are pixels.
    const divisor = this.ratio * Math.max(1, width / this.room.width, height / this.room.height);
    this.frame.style.width = `${width / divisor}px`;
    this.frame.style.height = `${height / divisor}px`;
  }
}
