// The options of a world and of a play, as C structs in scratch space.
import type { PlayOptions, TextCell, WorldOptions } from '../types.js';
import { codePoint, describe, knownKeys, refuse, uint32, uint64 } from './checks.js';
import { setRgba } from './colors.js';
import type { Files } from './files.js';
import type { Handle } from './handle.js';
import * as C from './layout.js';
import { typeAt, writeValue } from './values.js';

const FLAGS = ['interpolate', 'withoutScripts', 'recordLater'] as const;
const WIDE = ['scriptSteps', 'replayWork', 'work'] as const;
const CAPACITIES = [
  'particles',
  'instances',
  'emitters',
  'events',
  'areaCells',
  'reachedCells',
  'listedCells',
  'drawCalls',
] as const;
const DEPTHS = ['importDepth', 'nesting', 'callDepth'] as const;
const SIZES = [
  'sourceBytes',
  'stackBytes',
  'frameBytes',
  'scriptBytes',
  'persistentBytes',
  'recordingBytes',
  'replayBytes',
] as const;
const NARROW = ['seed', ...CAPACITIES, ...DEPTHS, ...SIZES] as const;
export const WORLD_KEYS = [...FLAGS, ...WIDE, ...NARROW, 'catchUpSeconds', 'instructionSet', 'print', 'reader'];

export function takeWorldOptions(handle: Handle, options: WorldOptions, files: Files): number {
  knownKeys(options, WORLD_KEYS, 'createWorld');
  const { engine, memory } = handle;
  const at = memory.takeSized(C.Options.BYTES);
  for (const key of FLAGS) memory.setBool(at + C.Options[key], options[key]);
  for (const key of NARROW) memory.setU32(at + C.Options[key], uint32(options[key] ?? 0, key));
  for (const key of WIDE) memory.view.setBigUint64(at + C.Options[key], uint64(options[key] ?? 0, key), true);
  memory.view.setFloat64(at + C.Options.catchUpSeconds, options.catchUpSeconds ?? 0, true);
  if (options.instructionSet) memory.setU32(at + C.Options.instructionSet, memory.takeText(options.instructionSet));

  memory.setU32(at + C.Options.reader + C.Reader.read, engine.callback('read'));
  memory.setU32(at + C.Options.reader + C.Reader.user, files.user);
  const { print } = options;
  if (print) {
    const user = handle.receive((line, bytes) => {
      print(memory.text(line, bytes));
      return 0;
    });
    memory.setU32(at + C.Options.print, engine.callback('print'));
    memory.setU32(at + C.Options.printUser, user);
  }
  return at;
}

const PLAY_KEYS = [
  ...['origin', 'target', 'parameters', 'area', 'targets', 'path', 'text'],
  ...['seed', 'reportCells', 'followsReloads', 'tag'],
];

function setTextCell({ engine, memory }: Handle, at: number, cell: TextCell): void {
  memory.setCell(at + C.TextCell.cell, cell);
  memory.setU32(at + C.TextCell.glyph, codePoint(cell.glyph));
  setRgba(engine, at + C.TextCell.fg, cell.fg ?? 0xffffff);
  if (cell.bg !== undefined) setRgba(engine, at + C.TextCell.bg, cell.bg);
}

export function takePlayOptions(handle: Handle, effect: number, options: PlayOptions): number {
  knownKeys(options, PLAY_KEYS, 'play');
  const { c, engine, memory } = handle;
  const at = memory.takeSized(C.PlayOptions.BYTES);

  // Each list is a pointer, and then its count.
  function list<T>(
    field: number,
    items: readonly T[] | undefined,
    bytes: number,
    set: (at: number, item: T) => void,
  ): void {
    if (items === undefined) return;
    if (!Array.isArray(items as unknown)) refuse(`expected an array, and got ${describe(items)}`);
    const first = memory.take(items.length * bytes);
    items.forEach((item, i) => set(first + i * bytes, item));
    memory.setU32(at + field, first);
    memory.setU32(at + field + 4, items.length);
  }
  list(C.PlayOptions.area, options.area, C.Cell.BYTES, (item, cell) => memory.setCell(item, cell));
  list(C.PlayOptions.path, options.path, C.Cell.BYTES, (item, cell) => memory.setCell(item, cell));
  list(C.PlayOptions.targets, options.targets, C.Vec2.BYTES, (item, point) => memory.setPoint(item, point));
  list(C.PlayOptions.text, options.text, C.TextCell.BYTES, (item, cell) => setTextCell(handle, item, cell));
  const parameters = Object.entries(options.parameters ?? {}).filter(([, value]) => value !== undefined);
  list(C.PlayOptions.parameters, parameters, C.Parameter.BYTES, (item, [key, value]) => {
    const name = memory.takeText(key);
    memory.setU32(item + C.Parameter.name, name);
    writeValue(
      engine,
      item + C.Parameter.value,
      value,
      typeAt(memory, c.mote_get_default(handle.address, effect, name)),
    );
  });

  memory.setU32(at + C.PlayOptions.seed, uint32(options.seed ?? 0, 'seed'));
  memory.setBool(at + C.PlayOptions.hasSeed, options.seed !== undefined);
  memory.setBool(at + C.PlayOptions.reportCells, options.reportCells);
  memory.setBool(at + C.PlayOptions.followsReloads, options.followsReloads);
  const { tag } = options;
  if (typeof tag === 'number' && Number.isSafeInteger(tag) && tag > 0) {
    memory.view.setBigUint64(at + C.PlayOptions.tag, BigInt(tag), true);
  }
  return at;
}
