// The engine reads walls and sight in place, but can see only its own memory. So they are copied before each call.
import type { Grid, GridCopy, WorldMap } from '../types.js';
import { describe, refuse, whole } from './checks.js';
import type { Handle } from './handle.js';
import * as C from './layout.js';
import type { Block, Memory } from './memory.js';

const MOST_SIDE = 4096;

type Bytes = Exclude<Grid['cells'], (x: number, y: number) => boolean>;

interface Slot {
  followed: Bytes | undefined;
  /** A new grid goes into the spare, so that a refusal leaves the old one as it was. */
  block: Block;
  spare: Block;
}

function tabulate(width: number, height: number, isSet: (x: number, y: number) => boolean): Uint8Array {
  return Uint8Array.from({ length: width * height }, (_, i) => (isSet(i % width, Math.floor(i / width)) ? 1 : 0));
}

function copyOf(memory: Memory, grid: number): GridCopy | undefined {
  if (grid === 0) return undefined;
  const field = (offset: number): number => memory.u32(grid + offset);
  const [width, height, first] = [field(C.Grid.width), field(C.Grid.height), field(C.Grid.first)];
  const [cellStride, rowStride] = [field(C.Grid.cellStride), field(C.Grid.rowStride)];
  const inverted = memory.bool(grid + C.Grid.inverted);
  const cells = tabulate(width, height, (x, y) => memory.bool(first + x * cellStride + y * rowStride) !== inverted);
  return { width, height, cells, openCorners: memory.bool(grid + C.Grid.openCorners) };
}

export class Grids {
  readonly #handle: Handle;
  readonly #walls: Slot;
  readonly #sight: Slot;

  constructor(handle: Handle) {
    this.#handle = handle;
    this.#walls = { followed: undefined, block: handle.block(), spare: handle.block() };
    this.#sight = { followed: undefined, block: handle.block(), spare: handle.block() };
  }

  refresh(): void {
    this.#refresh(this.#walls);
    this.#refresh(this.#sight);
  }

  // An array that has been resized or transferred leaves the grid as it last was.
  #refresh({ followed, block }: Slot): void {
    if (followed?.length === block.length) block.bytes.set(followed);
  }

  set(which: 'walls' | 'sight', grid: Grid | undefined): void {
    const { c, memory } = this.#handle;
    const slot = which === 'walls' ? this.#walls : this.#sight;
    const cells = typeof grid?.cells === 'function' ? this.#ask(grid, grid.cells) : grid?.cells;
    const world = this.#handle.address;
    memory.scoped(() => {
      const struct = grid ? this.#write(grid, cells, slot.spare) : 0;
      this.#handle.check(which === 'walls' ? c.mote_set_walls(world, struct) : c.mote_set_sight(world, struct));
    });
    [slot.block, slot.spare] = [slot.spare, slot.block];
    slot.followed = cells === grid?.cells ? cells : undefined;
  }

  #ask({ width, height }: Grid, isSet: (x: number, y: number) => boolean): Uint8Array {
    return tabulate(whole(width, 'a width', 0, MOST_SIDE), whole(height, 'a height', 0, MOST_SIDE), isSet);
  }

  #write(grid: Grid, cells: Bytes | undefined, block: Block): number {
    if (cells?.BYTES_PER_ELEMENT !== 1) refuse(`cells must be a Uint8Array or a function, and is ${describe(cells)}`);
    const { memory } = this.#handle;
    const width = whole(grid.width, 'a width', 0, MOST_SIDE);
    const height = whole(grid.height, 'a height', 0, MOST_SIDE);
    const cellStride = whole(grid.cellStride || 1, 'cellStride', 1, 0x7fffffff);
    const rowStride = whole(grid.rowStride || width * cellStride, 'rowStride', 0, 0x7fffffff);
    const needed = width * height === 0 ? 0 : (width - 1) * cellStride + (height - 1) * rowStride + 1;
    if (cells.length < needed) refuse(`a grid of ${width} by ${height} needs ${needed} bytes, and has ${cells.length}`);
    const struct = memory.takeSized(C.Grid.BYTES);
    memory.setU32(struct + C.Grid.first, block.hold(cells));
    memory.setU32(struct + C.Grid.width, width);
    memory.setU32(struct + C.Grid.height, height);
    memory.setU32(struct + C.Grid.cellStride, cellStride);
    memory.setU32(struct + C.Grid.rowStride, rowStride);
    memory.setBool(struct + C.Grid.inverted, grid.inverted);
    memory.setBool(struct + C.Grid.openCorners, grid.openCorners);
    return struct;
  }

  map(): WorldMap {
    const { c, memory } = this.#handle;
    const map = c.mote_get_map(this.#handle.enter());
    const [x, y, width, height] = [0, 4, 8, 12].map((offset) => memory.i32(map + C.Map.bounds + offset));
    return {
      bounds: { x, y, width, height },
      walls: copyOf(memory, memory.u32(map + C.Map.walls)),
      sight: copyOf(memory, memory.u32(map + C.Map.sight)),
    };
  }
}
