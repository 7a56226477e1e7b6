// What the renderers share: canvases, and the colour behind a frame.
import { MoteError } from '../errors.js';
import type { Color, Pixels, Rgba, ViewOptions } from '../types.js';
import type { World } from '../world.js';

export type Canvas = HTMLCanvasElement | OffscreenCanvas;
export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export interface RenderOptions extends ViewOptions {
  /** What the canvas is cleared to first; transparent. */
  background?: Color;
}

export const USUAL_FONT = '"DejaVu Sans Mono", Menlo, Consolas, monospace';

export function context2d(canvas: Canvas, settings?: CanvasRenderingContext2DSettings): Context2D {
  const context = (canvas as HTMLCanvasElement).getContext('2d', settings);
  if (!context) throw new MoteError('unsupported', 'this canvas has no 2D context; it may be in use for WebGL');
  return context;
}

export function makeCanvas(width: number, height: number): Canvas {
  if (typeof OffscreenCanvas === 'function') return new OffscreenCanvas(width, height);
  return Object.assign(document.createElement('canvas'), { width, height });
}

export function premultiplied({ data }: Pixels): Uint8Array {
  return Uint8Array.from(data, (channel, i) => (i % 4 === 3 ? channel : (channel * data[i | 3] + 127) / 255));
}

/** Reads a colour again only when it changes. */
export class Background {
  #color: Color | undefined;
  #channels: Rgba = [0, 0, 0, 0];

  /** Premultiplied. */
  of(world: World, color: Color | undefined): Readonly<Rgba> {
    if (!this.#holds(color)) this.#read(world, color);
    return this.#channels;
  }

  #holds(color: Color | undefined): boolean {
    const held = this.#color;
    if (typeof color !== 'object' || typeof held !== 'object') return color === held;
    return color[0] === held[0] && color[1] === held[1] && color[2] === held[2] && color[3] === held[3];
  }

  #read(world: World, color: Color | undefined): void {
    const data = Uint8Array.from(world.mote.parseColor(color ?? 'transparent'));
    this.#channels = [...premultiplied({ width: 1, height: 1, data })] as Rgba;
    this.#color = typeof color === 'object' ? [...color] : color;
  }
}

/** Field by field, since a spread would be garbage. */
export function copyView(from: ViewOptions, to: ViewOptions): void {
  to.camera = from.camera;
  to.scale = from.scale;
  to.lowestLayer = from.lowestLayer;
  to.highestLayer = from.highestLayer;
  to.instance = from.instance;
  to.light = from.light;
  to.wholePixels = from.wholePixels;
  to.withoutText = from.withoutText;
  to.withoutScript = from.withoutScript;
}
