// Draws a run, over its floor, on a canvas.

import { CellRenderer, MoteError, PixelRenderer, WebGLRenderer, type CellBuffer } from 'mote-particles';

import { FLOORS, type Font } from '../scene.ts';
import type { Setting } from '../setting.ts';
import type { Point } from '../types.ts';
import { sizeAt, type Size, type View } from '../view.ts';
import { EffectRun } from './effect_run.ts';
import { hexOf } from './mote.ts';
import type { Run } from './run.ts';

/** The page's --void. */
const VOID = 0x070708;
const MOST_CELL_SIDE = 128;

type Tile = readonly [glyph: string, fg: number, bg?: number];
const FLOOR: Tile = ['·', 0x383846, 0x0c0c10];
const WALL: Tile = ['#', 0x585464, 0x24222c];
const AREA: Tile = ['·', 0x4f8896, 0x10222a];
const ORIGIN: Tile = ['@', 0xe1e1eb];
const TARGET: Tile = ['X', 0xd7695f];
const BYSTANDER: Tile = ['x', 0xd7695f];

export interface Painter {
  /** Sizes the canvas to `view`, which may be a part of the run's, at `scale` pixels to a unit. */
  paint(run: Run, view: View, scale: number, font: Font): void;
}

export class CellPainter implements Painter {
  private renderer: CellRenderer | undefined;
  private buffer: CellBuffer | undefined;
  /** The floor, kept from frame to frame. */
  private floor: { setting: Setting; key: string; bytes: Uint8Array } | undefined;

  constructor(private readonly canvas: OffscreenCanvas) {}

  paint(run: Run, view: View, scale: number, font: Font): void {
    const cellWidth = Math.min(scale, MOST_CELL_SIDE);
    const cellHeight = cellWidth * view.tallness;
    if (this.renderer?.cellWidth !== cellWidth || this.renderer.cellHeight !== cellHeight) {
      this.renderer = new CellRenderer(this.canvas, { cellWidth, cellHeight });
    }
    if (this.buffer?.width !== view.width || this.buffer.height !== view.height) {
      this.buffer = run.world.mote.createCellBuffer(view.width, view.height);
    }
    run.world.setFont(font);
    if (run instanceof EffectRun) this.layStage(this.buffer, run, view, font);
    else layMap(this.buffer, run, view);
    run.world.drawCells(this.buffer, { camera: view });
    this.renderer.render(this.buffer);
  }

  private layStage(buffer: CellBuffer, run: EffectRun, view: View, font: Font): void {
    const { setting } = run;
    const key = `${view.x} ${view.y} ${view.width} ${view.height} ${font}`;
    if (this.floor?.setting === setting && this.floor.key === key) buffer.bytes.set(this.floor.bytes);
    else this.floor = { setting, key, bytes: layFloor(buffer, run, view) };
    if (setting.floor === 'text') return;
    const [origin, target] = run.aim;
    const put = ({ x, y }: Point, [glyph, fg]: Tile): void => buffer.set(x - view.x, y - view.y, glyph, fg);
    for (const bystander of setting.targets) put(bystander, BYSTANDER);
    put(target, TARGET);
    put(origin, ORIGIN);
  }
}

function layFloor(buffer: CellBuffer, { setting, world }: EffectRun, view: View): Uint8Array {
  const { columns } = FLOORS[setting.floor];
  // Effects hide text under black.
  if (setting.floor === 'text') buffer.fill(' ', FLOOR[1], 0x000000);
  else buffer.fill(world.standIn(FLOOR[0]), FLOOR[1], FLOOR[2]);
  for (const [tiles, [glyph, fg, bg]] of [
    [setting.area, AREA],
    [setting.walls, WALL],
  ] as const) {
    const standIn = world.standIn(glyph);
    tiles.forEach((filled, tile) => {
      if (filled) buffer.set((tile % columns) - view.x, Math.floor(tile / columns) - view.y, standIn, fg, bg);
    });
  }
  for (const { x, y, glyph, color } of setting.letters) {
    buffer.set(x - view.x, y - view.y, world.standIn(String.fromCodePoint(glyph)), hexOf(color));
  }
  return buffer.bytes.slice();
}

/** A recording brings walls of its own, which may change on any tick. */
function layMap(buffer: CellBuffer, { world }: Run, view: View): void {
  buffer.fill(world.standIn(FLOOR[0]), FLOOR[1], FLOOR[2]);
  const { walls } = world.map();
  walls?.cells.forEach((filled, cell) => {
    if (filled) buffer.set((cell % walls.width) - view.x, Math.floor(cell / walls.width) - view.y, ...WALL);
  });
}

export class PixelPainter implements Painter {
  private readonly renderer: WebGLRenderer | PixelRenderer;

  /** With `gpu`, it uses WebGL2 if there is any. */
  constructor(
    private readonly canvas: OffscreenCanvas,
    gpu: boolean,
  ) {
    this.renderer = (gpu && tryWebGL(canvas)) || new PixelRenderer(canvas);
  }

  get software(): boolean {
    return this.renderer instanceof PixelRenderer;
  }

  paint(run: Run, view: View, scale: number, font: Font): void {
    resize(this.canvas, sizeAt(view, scale));
    run.world.setFont(font);
    this.renderer.render(run.world, { camera: view, scale, background: VOID });
  }
}

function resize(canvas: OffscreenCanvas, { width, height }: Size): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

function tryWebGL(canvas: OffscreenCanvas): WebGLRenderer | undefined {
  try {
    return new WebGLRenderer(canvas);
  } catch (error) {
    if (error instanceof MoteError && error.code === 'unsupported') return undefined;
    throw error;
  }
}

/** A browser allows few WebGL contexts, so many canvases share one, and each takes a copy of its picture. */
export class SharedGpu {
  private readonly canvas = new OffscreenCanvas(1, 1);
  private painter: PixelPainter | undefined;

  /** Undefined if there is no WebGL2. */
  painterFor(canvas: OffscreenCanvas): Painter | undefined {
    const painter = (this.painter ??= new PixelPainter(this.canvas, true));
    if (painter.software) return undefined;
    const context = canvas.getContext('2d');
    return {
      paint: (...what) => {
        painter.paint(...what);
        resize(canvas, this.canvas);
        context?.drawImage(this.canvas, 0, 0);
      },
    };
  }
}

/** One that draws on the processor, into a canvas that can be read back. */
export function softwarePainter(canvas: OffscreenCanvas, view: View): Painter {
  return view.space === 'cells' ? new CellPainter(canvas) : new PixelPainter(canvas, false);
}
