import type { CellBuffer } from '../cell_buffer.js';
import { whole } from '../native/checks.js';
import { Changes } from './changes.js';
import { Glyphs, MOST_GLYPH_SIDE } from './glyphs.js';
import { context2d, USUAL_FONT, type Canvas, type Context2D } from './surface.js';

export interface CellRendererOptions {
  /** In the canvas's pixels, up to 256; 16. */
  cellWidth?: number;
  /** The width. */
  cellHeight?: number;
  /** A CSS font family. Have it loaded first. */
  font?: string;
}

/** Puts the colour at `fg` over that of the background, which follows it. */
function mix(data: Uint8ClampedArray, at: number, bytes: Uint8Array, fg: number, covered: number): void {
  const ink = (covered * bytes[fg + 3]) / 255;
  const alpha = ink + (bytes[fg + 7] * (255 - ink)) / 255;
  const share = ink / alpha;
  for (let i = 0; i < 3; i++) data[at + i] = bytes[fg + 4 + i] + (bytes[fg + i] - bytes[fg + 4 + i]) * share;
  data[at + 3] = alpha;
}

/** Shows a `CellBuffer` on a 2D canvas. It paints pixels itself, since a `fillStyle` for each cell would be garbage. */
export class CellRenderer {
  readonly canvas: Canvas;
  readonly cellWidth: number;
  readonly cellHeight: number;
  readonly #context: Context2D;
  readonly #glyphs: Glyphs;
  readonly #changes = new Changes();
  #image: ImageData | undefined;
  #pixels = new Int32Array(0);

  constructor(canvas: Canvas, { cellWidth = 16, cellHeight = cellWidth, font = USUAL_FONT }: CellRendererOptions = {}) {
    this.canvas = canvas;
    this.cellWidth = whole(cellWidth, 'cellWidth', 1, MOST_GLYPH_SIDE);
    this.cellHeight = whole(cellHeight, 'cellHeight', 1, MOST_GLYPH_SIDE);
    this.#context = context2d(canvas);
    this.#glyphs = new Glyphs(font);
  }

  /** Sizes the canvas to the buffer, and replaces all that it shows. Only cells that have changed are painted. */
  render(buffer: CellBuffer): void {
    const width = buffer.width * this.cellWidth;
    const height = buffer.height * this.cellHeight;
    if (this.canvas.width !== width) this.canvas.width = width;
    if (this.canvas.height !== height) this.canvas.height = height;
    if (this.#image?.width !== width || this.#image.height !== height) {
      this.#image = this.#context.createImageData(width, height);
      this.#pixels = new Int32Array(this.#image.data.buffer);
    }
    this.#changes.follow(buffer);
    const { data } = this.#image;
    for (let cell = 0; cell < buffer.width * buffer.height; cell++) {
      if (this.#changes.take(cell)) this.#paint(data, buffer, cell);
    }
    this.#context.putImageData(this.#image, 0, 0);
  }

  #paint(data: Uint8ClampedArray, { bytes, width }: CellBuffer, cell: number): void {
    const { cellWidth, cellHeight } = this;
    const { words } = this.#changes;
    const pixels = this.#pixels;
    const coverage = this.#glyphs.coverage(words[3 * cell], cellWidth, cellHeight);
    const solid = bytes[12 * cell + 7] === 255 ? 255 : -1; // The coverage at which only the glyph shows.
    const column = cell % width;
    const corner = (cell - column) * cellWidth * cellHeight + column * cellWidth;
    for (let y = 0; y < cellHeight; y++) {
      let at = corner + y * width * cellWidth;
      for (let x = 0; x < cellWidth; x++, at++) {
        const covered = coverage[y * cellWidth + x];
        if (covered === 0) pixels[at] = words[3 * cell + 2];
        else if (covered === solid) pixels[at] = words[3 * cell + 1];
        else mix(data, 4 * at, bytes, 12 * cell + 4, covered);
      }
    }
  }
}
