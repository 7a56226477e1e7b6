// A scene with its gaps filled in to suit one effect: all that the effect is given when it plays.

import { FLOORS, fromRuns, type FloorName, type Scene } from './scene.ts';
import type { EffectInfo, Point } from './types.ts';

export interface Letter extends Point {
  glyph: number;
  color: number;
}

export interface Setting {
  floor: FloorName;
  origin: Point;
  target: Point;
  /** For an effect that leaps from one to the next. */
  targets: Point[];
  /** A byte for each tile of the floor. */
  walls: Uint8Array;
  area: Uint8Array;
  letters: Letter[];
}

const USUAL_AIM: Record<FloorName, [Point, Point]> = {
  cells: [
    { x: 16, y: 13 },
    { x: 25, y: 13 },
  ],
  text: [
    { x: 20, y: 6 },
    { x: 26, y: 6 },
  ],
  pixels: [
    { x: 328, y: 240 },
    { x: 488, y: 240 },
  ],
};
const BYSTANDERS = [
  [-3, -3],
  [2, -1],
  [0, 4],
  [7, 3],
];

const PLAIN = 0xd2d2dcff;
const FRAME = 0x7882a0ff;
const SAMPLE_COLORS: [RegExp, number][] = [
  [/[─│┌┐└┘]+|Depth 7/g, FRAME],
  [/THE SUNKEN VAULT/g, 0xffc85aff],
  [/scroll of ashes/g, 0x6ec8ffff],
  [/bog troll/g, 0x82dc6eff],
  [/12/g, 0xff6e5aff],
];
const SAMPLE_WORDS = [
  '┌──────────────────────────────┐',
  '│  THE SUNKEN VAULT    Depth 7 │',
  '│                              │',
  '│  You read a scroll of ashes. │',
  '│  The bog troll burns for 12! │',
  '│  A door grinds open.         │',
  '└──────────────────────────────┘',
].join('\n');

export function floorOf(effect: EffectInfo): FloorName {
  if (effect.space === 'pixels') return 'pixels';
  return effect.takesText ? 'text' : 'cells';
}

/** Where the effect starts in this scene, and what it is aimed at. */
export function aimOf(scene: Scene, effect: EffectInfo): { origin: Point; target: Point } {
  const floor = floorOf(effect);
  const [origin, target] = USUAL_AIM[floor];
  return { origin: scene[floor]?.origin ?? origin, target: scene[floor]?.target ?? target };
}

/** A hall with pillars, which throw shadows but leave the usual line of fire clear. */
function hall(): Uint8Array {
  const { columns, rows } = FLOORS.cells;
  const isWall = (x: number, y: number): boolean =>
    x === 0 ||
    y === 0 ||
    x === columns - 1 ||
    y === rows - 1 ||
    ([7, 8, 19, 20, 21, 32, 33].includes(x) && [6, 7, 19, 20].includes(y));
  return Uint8Array.from({ length: columns * rows }, (_, tile) => +isWall(tile % columns, Math.floor(tile / columns)));
}

function colorsOf(line: string): number[] {
  const colors = new Array<number>(line.length).fill(PLAIN);
  for (const [pattern, color] of SAMPLE_COLORS) {
    for (const match of line.matchAll(pattern)) colors.fill(color, match.index, match.index + match[0].length);
  }
  return colors;
}

function linesOf(scene: Scene): string[] {
  return (scene.words ?? SAMPLE_WORDS).normalize().replaceAll('\t', '  ').split(/\r?\n/);
}

/** The cell of the text's top left corner. Until it is moved, it is in the middle of the floor. */
export function cornerOfWords(scene: Scene): Point {
  const lines = linesOf(scene);
  const width = Math.max(...lines.map((line) => [...line].length));
  const centred = (length: number, room: number): number => Math.max(0, Math.floor((room - length) / 2));
  return scene.wordsAt ?? { x: centred(width, FLOORS.text.columns), y: centred(lines.length, FLOORS.text.rows) };
}

function lettersOf(scene: Scene): Letter[] {
  const corner = cornerOfWords(scene);
  return linesOf(scene)
    .flatMap((line, row) => {
      const colors = colorsOf(line);
      return [...line].map((character, column) => ({
        x: corner.x + column,
        y: corner.y + row,
        glyph: character.codePointAt(0) ?? 0,
        color: colors[column],
      }));
    })
    .filter(({ x, y, glyph }) => glyph > 32 && x < FLOORS.text.columns && y < FLOORS.text.rows);
}

export function settingOf(scene: Scene, effect: EffectInfo): Setting {
  const floor = floorOf(effect);
  const { columns, rows, unit } = FLOORS[floor];
  const { walls, area } = scene[floor] ?? {};
  const { origin, target } = aimOf(scene, effect);
  const bystanders = effect.source.includes('target_at') ? BYSTANDERS : [];
  return {
    floor,
    origin,
    target,
    targets: bystanders.map(([x, y]) => ({ x: target.x + x * unit, y: target.y + y * unit })),
    walls: !walls && floor === 'cells' ? hall() : fromRuns(walls ?? [], columns * rows),
    area: fromRuns((effect.takesArea && area) || [], columns * rows),
    letters: floor === 'text' ? lettersOf(scene) : [],
  };
}
