// Calls to and from a world's script, and its input.
import { MoteError } from '../errors.js';
import type { Argument, ExternSignature, Input, Value, ValueInput } from '../types.js';
import { bytesOf, describe, int32, numberOf, refuse } from './checks.js';
import type { Engine } from './engine.js';
import { reasonOf } from './fetching.js';
import type { Handle } from './handle.js';
import * as C from './layout.js';
import { readValue, TYPES, writeValue } from './values.js';

const MOST_RESULTS = 16;
const SCALARS = TYPES.slice(0, TYPES.indexOf('int[]'));

/** In the order of mote_control. */
export const CONTROLS = [
  'key',
  'mouse-button',
  'mouse',
  'gamepad',
  'gamepad-button',
  'gamepad-axis',
  'focus',
  'screen',
] as const;

export function defineExtern(
  handle: Handle,
  name: string,
  signature: ExternSignature,
  body: (...values: unknown[]) => unknown,
): void {
  const { c, engine, memory, address } = handle;
  const { parameters = [], result = 'void' } = signature;
  const values = parameters.map((): unknown => undefined);
  const text = handle.block();
  const keepText = (answer: number, words: string): void =>
    memory.setU32(answer + C.Value.text, text.hold(bytesOf(`${words}\0`)));

  function run(first: number, answer: number): number {
    const mark = memory.mark();
    try {
      for (let i = 0; i < values.length; i++) values[i] = readValue(memory, first + i * C.Value.BYTES);
      const returned = body(...values);
      if (result !== 'void') writeValue(engine, answer, returned as ValueInput, result);
      if (result === 'text' || result === 'atom') keepText(answer, memory.textAt(answer + C.Value.text));
      return 1;
    } catch (error) {
      keepText(answer, reasonOf(error));
      throw error;
    } finally {
      memory.release(mark);
    }
  }

  memory.scoped(() => {
    const at = memory.takeSized(C.Extern.BYTES);
    const types = memory.take(4 * parameters.length);
    parameters.forEach((type, i) => memory.setU32(types + 4 * i, numberOf(SCALARS, type, 'a type')));
    memory.setU32(at + C.Extern.name, memory.takeText(name));
    memory.setU32(at + C.Extern.function, engine.callback('extern'));
    memory.setU32(at + C.Extern.result, numberOf(SCALARS, result, 'a type'));
    memory.setU32(at + C.Extern.parameters, types);
    memory.setU32(at + C.Extern.parameterCount, parameters.length);
    memory.setU32(at + C.Extern.user, handle.receive(run, { mayCall: true }));
    handle.check(c.mote_define_extern(address, at));
  });
}

export function callScript(handle: Handle, name: string, given: readonly Argument[]): Value[] {
  const { c, engine, memory } = handle;
  const world = handle.enter();
  return memory.scoped(() => {
    const first = memory.take(given.length * C.Value.BYTES);
    given.forEach((value, i) => writeValue(engine, first + i * C.Value.BYTES, value, 'void'));
    const results = memory.take(MOST_RESULTS * C.Value.BYTES);
    handle.check(c.mote_call(world, memory.takeText(name), first, given.length, results, MOST_RESULTS));
    const values = Array.from({ length: MOST_RESULTS }, (_, i) => readValue(memory, results + i * C.Value.BYTES));
    return values.filter((value) => value !== undefined);
  });
}

/** -1 if there is no such key. */
export function keyNumber({ c, memory }: Engine, name: string): number {
  const mark = memory.mark();
  try {
    return c.mote_key_number(memory.takeText(name));
  } finally {
    memory.release(mark);
  }
}

function numberIn(engine: Engine, input: Input): number {
  if ('button' in input) return input.button;
  if ('axis' in input) return input.axis;
  if (input.type !== 'key') return 0;
  if (typeof input.key !== 'string') return input.key;
  const number = keyNumber(engine, input.key);
  if (number < 0) throw new MoteError('unknown-name', `no key is named ${describe(input.key)}`);
  return number;
}

function setAmounts(view: DataView, at: number, input: Input): void {
  switch (input.type) {
    case 'mouse':
      view.setFloat64(at + C.Input.x, input.x, true);
      return view.setFloat64(at + C.Input.y, input.y, true);
    case 'screen':
      view.setFloat64(at + C.Input.x, input.width, true);
      return view.setFloat64(at + C.Input.y, input.height, true);
    case 'gamepad-axis':
      return view.setFloat64(at + C.Input.x, input.value, true);
    default: {
      const on = input.type === 'gamepad' ? input.connected : input.type === 'focus' ? input.focused : input.down;
      if (typeof on !== 'boolean') refuse(`input of the type ${input.type} must say whether it is on or off`);
      return view.setFloat64(at + C.Input.x, on ? 1 : 0, true);
    }
  }
}

export function sendInput(handle: Handle, input: Input): void {
  const { c, engine, memory, address } = handle;
  const mark = memory.mark();
  try {
    const at = memory.takeSized(C.Input.BYTES);
    memory.setU32(at + C.Input.control, numberOf(CONTROLS, input.type, 'the type of input'));
    memory.setU32(at + C.Input.number, int32(numberIn(engine, input), 'a key, button or axis'));
    if ('gamepad' in input) memory.setU32(at + C.Input.gamepad, int32(input.gamepad, 'a gamepad'));
    setAmounts(memory.view, at, input);
    handle.check(c.mote_send_input(address, at));
  } finally {
    memory.release(mark);
  }
}
