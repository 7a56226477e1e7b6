// How much of each pixel a glyph covers, from the browser's fonts.
import { context2d, makeCanvas, type Context2D } from './surface.js';
import { drawTilingGlyph } from './tiling_glyphs.js';

export const MOST_GLYPH_SIDE = 256;
const MOST_KEPT_BYTES = 16 * 1024 * 1024;

export class Glyphs {
  readonly #font: string;
  #context: Context2D | undefined;
  /** By size, and then by code point. */
  readonly #kept = new Map<number, Map<number, Uint8Array>>();
  #keptBytes = 0;

  constructor(font: string) {
    this.#font = font;
  }

  /** `width * height` bytes, with the glyph fitted to them. */
  coverage(glyph: number, width: number, height: number): Uint8Array {
    return this.#kept.get(width * 1024 + height)?.get(glyph) ?? this.#keep(glyph, width, height);
  }

  #keep(glyph: number, width: number, height: number): Uint8Array {
    this.#keptBytes += width * height + 100;
    if (this.#keptBytes > MOST_KEPT_BYTES) {
      this.#kept.clear();
      this.#keptBytes = 0;
    }
    const coverage = this.draw(glyph, width, height);
    const size = width * 1024 + height;
    this.#kept.set(size, (this.#kept.get(size) ?? new Map<number, Uint8Array>()).set(glyph, coverage));
    return coverage;
  }

  /** As `coverage`, without keeping it. */
  draw(glyph: number, width: number, height: number): Uint8Array {
    const context = (this.#context ??= context2d(makeCanvas(MOST_GLYPH_SIDE, MOST_GLYPH_SIDE), {
      willReadFrequently: true,
    }));
    context.clearRect(0, 0, width, height);
    context.save();
    if (!drawTilingGlyph(context, glyph, width, height)) this.#write(context, glyph, width, height);
    context.restore();
    const { data } = context.getImageData(0, 0, width, height);
    const coverage = new Uint8Array(width * height);
    for (let i = 0; i < coverage.length; i++) coverage[i] = data[4 * i + 3];
    return coverage;
  }

  #write(context: Context2D, glyph: number, width: number, height: number): void {
    if (glyph <= 0x20 || glyph > 0x10ffff) return;
    const size = Math.min(height * 0.88, width * 1.7);
    context.font = `${size}px ${this.#font}`;
    context.textAlign = 'center';
    context.fillText(String.fromCodePoint(glyph), width / 2, Math.round(height / 2 + size * 0.34), width);
  }
}
