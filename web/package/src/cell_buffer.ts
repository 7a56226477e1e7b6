import { codePoint, whole } from './native/checks.js';
import { channelsOf } from './native/colors.js';
import type { Engine } from './native/engine.js';
import type { Color, Rgba } from './types.js';

/** A screen of cells, from `Mote.createCellBuffer`. Draw your map into it, and `World.drawCells` blends over that. */
export class CellBuffer {
  readonly width: number;
  readonly height: number;
  /** Row by row, 12 bytes a cell: its code point in 4, little end first, and then `fg` and `bg` as RGBA. */
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly #words: Int32Array;
  readonly #engine: Engine;

  /** @internal */
  constructor(engine: Engine, width: number, height: number) {
    this.#engine = engine;
    this.width = whole(width, 'a width', 1, 4096);
    this.height = whole(height, 'a height', 1, 4096);
    this.bytes = new Uint8Array(12 * width * height);
    this.#words = new Int32Array(this.bytes.buffer);
    this.fill();
  }

  /** Sets every cell. */
  fill(glyph: string | number = ' ', fg: Color = 0xffffff, bg: Color = 0x000000): void {
    this.set(0, 0, glyph, fg, bg);
    for (let done = 12; done < this.bytes.length; done *= 2) this.bytes.copyWithin(done, 0, done);
  }

  /** A colour that is left out stays as it is. A cell outside the buffer is passed over. */
  set(x: number, y: number, glyph: string | number, fg?: Color, bg?: Color): void {
    const cell = this.#indexOf(x, y);
    if (cell < 0) return;
    this.#words[3 * cell] = codePoint(glyph);
    if (fg !== undefined) this.#setColor(12 * cell + 4, fg);
    if (bg !== undefined) this.#setColor(12 * cell + 8, bg);
  }

  /** A copy, which `play` takes as `text`. Undefined outside the buffer. */
  get(x: number, y: number): { x: number; y: number; glyph: string; fg: Rgba; bg: Rgba } | undefined {
    const cell = this.#indexOf(x, y);
    if (cell < 0) return undefined;
    const color = (offset: number): Rgba =>
      [...this.bytes.subarray(12 * cell + offset, 12 * cell + offset + 4)] as Rgba;
    return { x, y, glyph: String.fromCodePoint(this.#words[3 * cell]), fg: color(4), bg: color(8) };
  }

  #indexOf(x: number, y: number): number {
    const inside = (x | 0) === x && (y | 0) === y && x >= 0 && y >= 0 && x < this.width && y < this.height;
    return inside ? y * this.width + x : -1;
  }

  #setColor(at: number, color: Color): void {
    const channels = channelsOf(this.#engine, color);
    for (let i = 0; i < 4; i++) this.bytes[at + i] = channels[i];
  }
}
