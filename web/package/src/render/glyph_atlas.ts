// A texture of glyphs for meshes, filled as they are met.
import type { Atlas } from '../types.js';
import { Glyphs } from './glyphs.js';

const COLUMNS = 32;
const ROWS = 32;
const LEAST_SIDE = 8;
const MOST_SIDE = 64;

/** For glyphs in pixels, whose size is the particle's and not the cell's. */
const USUAL_SIDE = 48;

export class GlyphAtlas implements Atlas {
  readonly columns = COLUMNS;
  readonly rows = ROWS;
  width = 0;
  height = 0;
  /** White, premultiplied. It is a new array when the size changes. */
  data = new Uint8Array(0);
  /** The rows of pixels that have changed since `markClean`. */
  dirtyTop = 0;
  dirtyBottom = 0;
  readonly #glyphs: Glyphs;
  readonly #tiles = new Map<number, number>();
  #tileWidth = 0;
  #tileHeight = 0;

  constructor(font: string) {
    this.#glyphs = new Glyphs(font);
  }

  /** Before each frame. Tiles of just the size of a cell are sharp, so that is what they get if they can. */
  prepare(scale: number | { x: number; y: number } | undefined): void {
    const x = Math.round(Math.abs(typeof scale === 'object' ? scale.x : (scale ?? 1)));
    const y = Math.round(Math.abs(typeof scale === 'object' ? scale.y : (scale ?? 1)));
    const isCell = x >= LEAST_SIDE / 2 && y >= LEAST_SIDE;
    const width = isCell ? Math.min(x, MOST_SIDE) : USUAL_SIDE;
    const height = isCell ? Math.min(y, MOST_SIDE) : USUAL_SIDE;
    if (width === this.#tileWidth && height === this.#tileHeight && this.#tiles.size < COLUMNS * ROWS) return;
    this.#tileWidth = width;
    this.#tileHeight = height;
    this.#tiles.clear();
  }

  readonly tileOfGlyph = (glyph: number, narrow: boolean): number => {
    const key = 2 * glyph + (narrow ? 1 : 0);
    return this.#tiles.get(key) ?? this.#add(key, glyph, narrow);
  };

  markClean(): void {
    this.dirtyTop = this.height;
    this.dirtyBottom = 0;
  }

  #add(key: number, glyph: number, narrow: boolean): number {
    const tile = this.#tiles.size;
    if (tile === COLUMNS * ROWS) return -1;
    const [width, height] = [this.#tileWidth, this.#tileHeight];
    if (this.width !== COLUMNS * width || this.height !== ROWS * height) {
      [this.width, this.height] = [COLUMNS * width, ROWS * height];
      this.data = new Uint8Array(4 * this.width * this.height);
      this.markClean();
    }
    // A letter of a script's text fills a tile that is then drawn half as wide as it is high.
    const drawnWidth = narrow ? Math.ceil(height / 2) : width;
    const coverage = this.#glyphs.draw(glyph, drawnWidth, height);
    const [left, top] = [(tile % COLUMNS) * width, Math.floor(tile / COLUMNS) * height];
    const texels = new Uint32Array(this.data.buffer);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        texels[(top + y) * this.width + left + x] =
          coverage[y * drawnWidth + Math.floor((x * drawnWidth) / width)] * 0x01010101;
      }
    }
    this.dirtyTop = Math.min(this.dirtyTop, top);
    this.dirtyBottom = Math.max(this.dirtyBottom, top + height);
    this.#tiles.set(key, tile);
    return tile;
  }
}
