import { Instance } from '../instance.js';
import type { DrawOptions, ViewOptions } from '../types.js';
import { int32, numberOf } from './checks.js';
import type { Handle } from './handle.js';
import * as C from './layout.js';

/** In the order of mote_lighting. */
const LIGHTINGS = ['auto', 'off', 'only'];

/** Past any layer, and small enough that JavaScript does not box it. */
const FARTHEST_LAYER = 0x3fffffff;

export function takeDrawOptions(handle: Handle, options: DrawOptions): number {
  const { memory } = handle;
  const at = memory.takeSized(C.DrawOptions.BYTES);
  const { lowestLayer, highestLayer, instance } = options;
  if (lowestLayer !== undefined || highestLayer !== undefined) {
    memory.setBool(at + C.DrawOptions.byLayer, true);
    memory.setU32(at + C.DrawOptions.lowestLayer, int32(lowestLayer ?? -FARTHEST_LAYER, 'lowestLayer'));
    memory.setU32(at + C.DrawOptions.highestLayer, int32(highestLayer ?? FARTHEST_LAYER, 'highestLayer'));
  }
  if (instance) memory.view.setBigUint64(at + C.DrawOptions.instance, Instance.idIn(handle, instance), true);
  memory.setU32(at + C.DrawOptions.light, numberOf(LIGHTINGS, options.light ?? 'auto', 'light'));
  memory.setBool(at + C.DrawOptions.wholePixels, options.wholePixels);
  memory.setBool(at + C.DrawOptions.withoutText, options.withoutText);
  memory.setBool(at + C.DrawOptions.withoutScript, options.withoutScript);
  return at;
}

/** Fills in the three fields that a canvas and a mesh share. */
export function setView(
  handle: Handle,
  at: number,
  fields: typeof C.Canvas | typeof C.Mesh,
  options: ViewOptions,
): void {
  const { memory } = handle;
  if (options.camera) memory.setPoint(at + fields.camera, options.camera);
  if (options.scale !== undefined) memory.setScale(at + fields.scale, options.scale);
  memory.setU32(at + fields.options, takeDrawOptions(handle, options));
}
