// JavaScript's values, to and from mote_value.
import { MoteError } from '../errors.js';
import type { Argument, Color, Point, Value, ValueInput, ValueType } from '../types.js';
import { describe, int32, refuse } from './checks.js';
import { hexOf, setColorBits } from './colors.js';
import type { Engine } from './engine.js';
import * as C from './layout.js';
import type { Memory } from './memory.js';

/** In the order of mote_type. */
export const TYPES = [
  'void',
  'int',
  'float',
  'bool',
  'color',
  'vec2',
  'atom',
  'text',
  'int[]',
  'float[]',
  'color[]',
] as const;
type Wanted = (typeof TYPES)[number];

export function typeAt(memory: Memory, value: number): Wanted {
  return value === 0 ? 'void' : TYPES[memory.i32(value + C.Value.type)];
}

function readList(memory: Memory, value: number, type: ValueType): Value {
  const first = memory.u32(value + C.Value.text);
  const items = Array.from({ length: memory.i32(value + C.Value.integer) }, (_, i) => first + 4 * i);
  if (type === 'color[]') return items.map((item) => hexOf(memory.u32(item)));
  return items.map((item) => (type === 'int[]' ? memory.i32(item) : memory.view.getFloat32(item, true)));
}

function readInteger(memory: Memory, address: number): number | bigint {
  if (memory.i32(address + 4) === memory.i32(address) >> 31) return memory.i32(address);
  const wide = memory.view.getBigInt64(address, true);
  return Number.isSafeInteger(Number(wide)) ? Number(wide) : wide;
}

export function readValue(memory: Memory, value: number): Value | undefined {
  const type = typeAt(memory, value);
  const { view } = memory;
  switch (type) {
    case 'void':
      return undefined;
    case 'int':
      return readInteger(memory, value + C.Value.integer);
    case 'float':
      return view.getFloat64(value + C.Value.x, true);
    case 'bool':
      return memory.bool(value + C.Value.integer);
    case 'color':
      return hexOf(memory.u32(value + C.Value.integer));
    case 'vec2':
      return { x: view.getFloat64(value + C.Value.x, true), y: view.getFloat64(value + C.Value.y, true) };
    case 'atom':
      return memory.name(memory.u32(value + C.Value.text));
    case 'text':
      return memory.textAt(value + C.Value.text);
    default:
      return readList(memory, value, type);
  }
}

/** The shortest decimal that is the same 32-bit float: 0.1, and not 0.10000000149011612. */
function shortest(number: number): number {
  for (let digits = 1; digits < 10; digits++) {
    const short = Number(number.toPrecision(digits));
    if (Math.fround(short) === number) return short;
  }
  return number;
}

/** An effect's value, whose floats have 32 bits. */
export function readEffectValue(memory: Memory, address: number): Value | undefined {
  const value = readValue(memory, address);
  const type = typeAt(memory, address);
  if (type === 'vec2') return { x: shortest((value as Point).x), y: shortest((value as Point).y) };
  return type === 'float' ? shortest(value as number) : type === 'float[]' ? (value as number[]).map(shortest) : value;
}

function writeList(engine: Engine, address: number, given: ValueInput, type: ValueType): void {
  const { memory } = engine;
  const items = (typeof given === 'object' && 'length' in given ? given : [given]) as readonly Color[];
  const first = memory.take(4 * items.length);
  for (let i = 0; i < items.length; i++) {
    const item = items[i];
    if (type === 'color[]') setColorBits(engine, first + 4 * i, item);
    else if (typeof item !== 'number')
      throw new MoteError('wrong-type', `a list of numbers has ${describe(item)} in it`);
    else if (type === 'int[]') memory.setU32(first + 4 * i, int32(item, 'an item of a list of ints'));
    else memory.view.setFloat32(first + 4 * i, item, true);
  }
  memory.setU32(address + C.Value.integer, items.length);
  memory.setU32(address + C.Value.text, first);
}

function writeInteger(memory: Memory, address: number, given: number | bigint): void {
  if (typeof given === 'number' && (given | 0) === given) {
    memory.setU32(address, given);
    memory.setU32(address + 4, given >> 31);
    return;
  }
  if (BigInt.asIntN(64, BigInt(given)) !== BigInt(given)) refuse(`${given} does not fit in 64 bits`);
  memory.view.setBigInt64(address, BigInt(given), true);
}

/** A value of the wrong type keeps its own, so that the engine can name both. */
function typeFor(given: ValueInput | Argument, wanted: Wanted): Wanted {
  if (typeof given === 'boolean') return 'bool';
  if (typeof given === 'object' && given !== null && !('length' in given)) {
    if ('color' in given) return 'color';
    if ('atom' in given) return 'atom';
    if (typeof given.x === 'number' && typeof given.y === 'number') return 'vec2';
  } else if (given !== undefined && given !== null) {
    if (wanted === 'color' || wanted.endsWith('[]')) return wanted;
    if (typeof given === 'bigint') return 'int';
    if (typeof given === 'number') return wanted !== 'float' && Number.isSafeInteger(given) ? 'int' : 'float';
    if (typeof given === 'string') return wanted === 'atom' ? 'atom' : 'text';
    if (typeof given === 'object') return typeof given[0] === 'number' ? 'float[]' : 'color[]';
  }
  throw new MoteError('wrong-type', `Mote has no value like ${describe(given)}`);
}

/** Into zeroed memory. Text and lists go into scratch space. */
export function writeValue(engine: Engine, address: number, given: ValueInput | Argument, wanted: Wanted): void {
  const { memory } = engine;
  const type = typeFor(given, wanted);
  const labelled = typeof given === 'object' && !('length' in given);
  memory.setU32(address + C.Value.type, TYPES.indexOf(type));
  switch (type) {
    case 'int':
      return writeInteger(memory, address + C.Value.integer, given as number | bigint);
    case 'float':
      return memory.view.setFloat64(address + C.Value.x, given as number, true);
    case 'bool':
      return memory.setBool(address + C.Value.integer, given as boolean);
    case 'color':
      return setColorBits(
        engine,
        address + C.Value.integer,
        labelled ? (given as { color: Color }).color : (given as Color),
      );
    case 'vec2':
      memory.view.setFloat64(address + C.Value.x, (given as Point).x, true);
      return memory.view.setFloat64(address + C.Value.y, (given as Point).y, true);
    case 'atom':
    case 'text':
      return memory.setU32(
        address + C.Value.text,
        memory.takeText(labelled ? (given as { atom: string }).atom : (given as string)),
      );
    default:
      return writeList(engine, address, given as ValueInput, type as ValueType);
  }
}
