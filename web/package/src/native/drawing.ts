// Cells, light and pixels. The host's arrays are copied in and out, through memory that is kept between frames.
import type { CellOptions, DrawOptions, Font, PixelOptions, Pixels, Rect, TouchedCell } from '../types.js';
import type { CellBuffer } from '../cell_buffer.js';
import { numberOf, refuse, uint32, whole } from './checks.js';
import { setView, takeDrawOptions } from './draw_options.js';
import type { Handle } from './handle.js';
import { checkPixels } from './images.js';
import * as C from './layout.js';
import type { Block } from './memory.js';

const MOST_GRID_SIDE = 4096;
const MOST_CANVAS_SIDE = 16384;

/** In the order of mote_font_layout, which ends with a table. */
export const FONTS = ['unicode', 'ascii', 'cp437', 'tcod'];

export function setFont(handle: Handle, font: Font): void {
  const { c, memory, address } = handle;
  memory.scoped(() => {
    const at = memory.takeSized(C.Font.BYTES);
    memory.setU32(at + C.Font.layout, typeof font === 'string' ? numberOf(FONTS, font, 'a font') : FONTS.length);
    if (typeof font !== 'string') {
      const first = memory.take(4 * font.length);
      font.forEach((glyph, i) => memory.setU32(first + 4 * i, uint32(glyph, 'a code point')));
      memory.setU32(at + C.Font.glyphs, first);
      memory.setU32(at + C.Font.glyphCount, font.length);
    }
    handle.check(c.mote_set_font(address, at));
  });
}

export class Drawer {
  readonly #handle: Handle;
  readonly #tiles: Block;
  readonly #light: Block;
  readonly #pixels: Block;
  readonly #bitmapUser: number;
  readonly #bitmapCallback: number;
  readonly #touched: TouchedCell = { x: 0, y: 0, glyph: 0, fg: [0, 0, 0, 0], bg: [0, 0, 0, 0] };
  #glyphBitmap: PixelOptions['glyphBitmap'];
  #listing = false;

  constructor(handle: Handle) {
    this.#handle = handle;
    this.#tiles = handle.block();
    this.#light = handle.block();
    this.#pixels = handle.block();
    const bitmap = handle.block();
    this.#bitmapCallback = handle.engine.callback('bitmap');
    this.#bitmapUser = handle.receive((glyph, width, height) => {
      const coverage = this.#glyphBitmap?.(glyph, width, height);
      if (coverage && coverage.length < width * height) refuse(`glyphBitmap must give ${width * height} bytes`);
      return coverage ? bitmap.hold(coverage) : 0;
    });
  }

  cells(buffer: CellBuffer, options: CellOptions): void {
    const handle = this.#handle;
    const { c, memory } = handle;
    const world = handle.enter();
    if (buffer.bytes?.length !== buffer.width * buffer.height * C.Tile.BYTES) refuse('drawCells takes a CellBuffer');
    const mark = memory.mark();
    try {
      const at = memory.takeSized(C.CellBuffer.BYTES);
      memory.setU32(at + C.CellBuffer.width, buffer.width);
      memory.setU32(at + C.CellBuffer.height, buffer.height);
      memory.setU32(at + C.CellBuffer.tiles, this.#tiles.hold(buffer.bytes));
      if (options.camera) memory.setCell(at + C.CellBuffer.camera, options.camera);
      memory.setU32(at + C.CellBuffer.options, takeDrawOptions(handle, options));
      handle.check(c.mote_draw_cells(world, at));
      buffer.bytes.set(this.#tiles.bytes);
    } finally {
      memory.release(mark);
    }
  }

  list(area: Rect, visit: (cell: TouchedCell) => void, options: DrawOptions): void {
    const handle = this.#handle;
    const { c, memory } = handle;
    const world = handle.enter();
    if (this.#listing) refuse('listCells cannot be called from its own callback');
    const mark = memory.mark();
    this.#listing = true;
    try {
      const out = memory.take(8);
      handle.check(
        c.mote_list_cells_with(world, memory.takeRect(area), takeDrawOptions(handle, options), out, out + 4),
      );
      const first = memory.u32(out);
      const count = memory.u32(out + 4);
      for (let i = 0; i < count && !handle.disposed; i++) visit(this.#readTouched(first + i * C.TouchedCell.BYTES));
    } finally {
      this.#listing = false;
      memory.release(mark);
    }
  }

  #readTouched(at: number): TouchedCell {
    const { bytes, view } = this.#handle.memory;
    const cell = this.#touched;
    const tile = at + C.TouchedCell.tile;
    cell.x = view.getInt32(at + C.Cell.x, true);
    cell.y = view.getInt32(at + C.Cell.y, true);
    cell.glyph = view.getInt32(tile + C.Tile.glyph, true);
    for (let i = 0; i < 4; i++) {
      cell.fg[i] = bytes[tile + C.Tile.fg + i];
      cell.bg[i] = bytes[tile + C.Tile.bg + i];
    }
    return cell;
  }

  light(area: Rect, rgb: Float32Array, options: DrawOptions): void {
    const handle = this.#handle;
    const { c, memory } = handle;
    const world = handle.enter();
    const count =
      3 * whole(area.width, 'a width', 0, MOST_GRID_SIDE) * whole(area.height, 'a height', 0, MOST_GRID_SIDE);
    if (!(rgb.length >= count)) refuse(`the light of ${area.width} by ${area.height} cells needs ${count} floats`);
    const mark = memory.mark();
    try {
      const first = this.#light.resize(4 * count);
      handle.check(c.mote_draw_light(world, memory.takeRect(area), takeDrawOptions(handle, options), first));
      const { view } = memory;
      for (let i = 0; i < count; i++) rgb[i] = view.getFloat32(first + 4 * i, true);
    } finally {
      memory.release(mark);
    }
  }

  pixels(image: Pixels, options: PixelOptions): void {
    const handle = this.#handle;
    const { c, memory } = handle;
    const world = handle.enter();
    checkPixels(image, MOST_CANVAS_SIDE);
    const mark = memory.mark();
    try {
      const at = memory.takeSized(C.Canvas.BYTES);
      memory.setU32(at + C.Canvas.pixels, this.#pixels.hold(image.data));
      memory.setU32(at + C.Canvas.width, image.width);
      memory.setU32(at + C.Canvas.height, image.height);
      setView(handle, at, C.Canvas, options);
      this.#glyphBitmap = options.glyphBitmap;
      if (options.glyphBitmap) memory.setU32(at + C.Canvas.glyphBitmap, this.#bitmapCallback);
      memory.setU32(at + C.Canvas.user, this.#bitmapUser);
      handle.check(c.mote_draw_pixels(world, at));
      image.data.set(this.#pixels.bytes);
    } finally {
      memory.release(mark);
    }
  }
}
