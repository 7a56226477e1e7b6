import { NO_OPTIONS } from '../native/checks.js';
import type { PixelOptions } from '../types.js';
import type { World } from '../world.js';
import { Glyphs } from './glyphs.js';
import {
  Background,
  context2d,
  copyView,
  USUAL_FONT,
  type Canvas,
  type Context2D,
  type RenderOptions,
} from './surface.js';

export interface PixelRendererOptions {
  /** A CSS font family for glyphs. Have it loaded first. */
  font?: string;
}

/** A 2D canvas does not take premultiplied pixels. Light that is brighter than its alpha raises the alpha. */
function straighten(data: Uint8ClampedArray, words: Int32Array): void {
  for (let i = 0; i < words.length; i++) {
    if (words[i] === 0) continue;
    const at = 4 * i;
    const alpha = Math.max(data[at], data[at + 1], data[at + 2], data[at + 3]);
    for (let channel = at; channel < at + 3; channel++) data[channel] = (data[channel] * 255) / alpha;
    data[at + 3] = alpha;
  }
}

/** Draws as `WebGLRenderer` does, but on the processor and into a 2D canvas, for where there is no WebGL2. */
export class PixelRenderer {
  readonly canvas: Canvas;
  readonly #context: Context2D;
  readonly #background = new Background();
  readonly #options: PixelOptions;
  #image: ImageData | undefined;
  #words = new Int32Array(0);

  constructor(canvas: Canvas, { font = USUAL_FONT }: PixelRendererOptions = {}) {
    const glyphs = new Glyphs(font);
    this.canvas = canvas;
    this.#context = context2d(canvas);
    this.#options = { glyphBitmap: (glyph, width, height) => glyphs.coverage(glyph, width, height) };
  }

  /** Replaces all that the canvas shows. */
  render(world: World, options: RenderOptions = NO_OPTIONS): void {
    const { width, height } = this.canvas;
    if (width === 0 || height === 0) return;
    if (this.#image?.width !== width || this.#image.height !== height) {
      this.#image = this.#context.createImageData(width, height);
      this.#words = new Int32Array(this.#image.data.buffer);
    }
    const { data } = this.#image;
    const background = this.#background.of(world, options.background);
    for (let i = 0; i < 4; i++) data[i] = background[i];
    for (let done = 4; done < data.length; done *= 2) data.copyWithin(done, 0, done);
    copyView(options, this.#options);
    world.drawPixels(this.#image, this.#options);
    if (background[3] < 255) straighten(data, this.#words);
    this.#context.putImageData(this.#image, 0, 0);
  }

  /** Lets go of its pixels. It is here so that either renderer can stand in for the other. */
  dispose(): void {
    this.#image = undefined;
    this.#words = new Int32Array(0);
  }
}
