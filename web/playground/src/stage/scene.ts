// What the user has set up on the stage. It is plain JSON, small enough for a link.

import type { Point } from './types.ts';

export const FONTS = ['unicode', 'cp437', 'ascii'] as const;
export type Font = (typeof FONTS)[number];

export const SPEEDS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 4];
export const MOST_SEED = 0xffffffff;
export const MOST_TEXT = 1000;

/** Each kind of effect has a floor of its own, of `columns` by `rows` tiles that are `unit` of its units a side. */
export const FLOORS = {
  cells: { columns: 41, rows: 27, unit: 1 },
  text: { columns: 41, rows: 13, unit: 1 },
  pixels: { columns: 41, rows: 27, unit: 16 },
} as const;
export type FloorName = keyof typeof FLOORS;

/** What is left out is as suits the effect. */
export interface Arrangement {
  origin?: Point;
  target?: Point;
  /** Tiles row by row, as the lengths of runs that are clear, set, clear... */
  walls?: number[];
  area?: number[];
}

export interface Scene extends Partial<Record<FloorName, Arrangement>> {
  seed: number;
  speed: number;
  font: Font;
  /** What effects on text act on, in place of the sample, and the cell of its top left corner. */
  words?: string;
  wordsAt?: Point;
}

export function defaultScene(): Scene {
  return { seed: 0, speed: 1, font: 'unicode' };
}

export function toRuns(tiles: Uint8Array): number[] {
  const runs: number[] = [];
  let start = 0;
  for (let index = 0; index <= tiles.length; index++) {
    if (Boolean(tiles[index]) === (runs.length % 2 === 1)) continue;
    runs.push(index - start);
    start = index;
  }
  return runs;
}

export function fromRuns(runs: readonly number[], count: number): Uint8Array {
  const tiles = new Uint8Array(count);
  let start = 0;
  for (const [index, length] of runs.entries()) {
    tiles.fill(index % 2, start, start + length);
    start += length;
  }
  return tiles;
}

function fields(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

function isWhole(value: unknown, most: number): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= most;
}

function readPoint(value: unknown, floor: FloorName): Point | undefined {
  const { columns, rows, unit } = FLOORS[floor];
  const { x, y } = fields(value);
  return isWhole(x, columns * unit - 1) && isWhole(y, rows * unit - 1) ? { x, y } : undefined;
}

function readRuns(value: unknown, floor: FloorName): number[] | undefined {
  const count = FLOORS[floor].columns * FLOORS[floor].rows;
  if (!Array.isArray(value) || value.length > count + 1) return undefined;
  return value.every((length) => isWhole(length, count)) ? toRuns(fromRuns(value, count)) : undefined;
}

function readArrangement(value: unknown, floor: FloorName): Arrangement {
  const given = fields(value);
  const arrangement: Arrangement = {};
  for (const name of ['origin', 'target'] as const) {
    const point = readPoint(given[name], floor);
    if (point) arrangement[name] = point;
  }
  for (const name of ['walls', 'area'] as const) {
    const runs = readRuns(given[name], floor);
    if (runs) arrangement[name] = runs;
  }
  return arrangement;
}

/** Makes a sound scene from anything, such as a stranger's link. A part that is not sound takes its default. */
export function readScene(value: unknown): Scene {
  const given = fields(value);
  const scene = defaultScene();
  if (isWhole(given.seed, MOST_SEED)) scene.seed = given.seed;
  scene.speed = SPEEDS.find((speed) => speed === given.speed) ?? scene.speed;
  scene.font = FONTS.find((font) => font === given.font) ?? scene.font;
  if (typeof given.words === 'string') scene.words = given.words.slice(0, MOST_TEXT);
  const wordsAt = readPoint(given.wordsAt, 'text');
  if (wordsAt) scene.wordsAt = wordsAt;
  for (const floor of ['cells', 'text', 'pixels'] as const) {
    const arrangement = readArrangement(given[floor], floor);
    if (Object.keys(arrangement).length > 0) scene[floor] = arrangement;
  }
  return scene;
}
