// WebAssembly would wrap or truncate a wrong number into one that Mote takes, so these refuse it first.
import { MoteError } from '../errors.js';

export function refuse(message: string): never {
  throw new MoteError('bad-argument', message);
}

export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 60));
  return typeof value === 'object' && value !== null
    ? Array.isArray(value)
      ? 'an array'
      : 'an object'
    : String(value);
}

export function whole(value: number, what: string, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  return refuse(`${what} must be a whole number from ${least} to ${most}, and is ${describe(value)}`);
}

export const int32 = (value: number, what: string): number => whole(value, what, -0x80000000, 0x7fffffff);
export const uint32 = (value: number, what: string): number => whole(value, what, 0, 0xffffffff);
export const uint64 = (value: number, what: string): bigint => BigInt(whole(value, what, 0, Number.MAX_SAFE_INTEGER));

/** The place of `name` among `names`, which are in the order of their numbers in mote.h. */
export function numberOf(names: readonly string[], name: string, what: string): number {
  const index = names.indexOf(name);
  return index >= 0 ? index : refuse(`${what} must be one of ${names.join(', ')}, and is ${describe(name)}`);
}

export function codePoint(glyph: string | number): number {
  return typeof glyph === 'string' ? (glyph.codePointAt(0) ?? 0) : whole(glyph, 'a glyph', 0, 0x10ffff);
}

/** An option with a slip in its name would otherwise be passed over in silence. */
export function knownKeys(options: object, known: readonly string[], call: string): void {
  for (const key in options) {
    if (!known.includes(key)) refuse(`${call} has no option ${describe(key)}; it has ${known.join(', ')}`);
  }
}

export function bytesOf(content: string | ArrayBufferView | ArrayBuffer): Uint8Array {
  if (typeof content === 'string') return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  // Not `instanceof`, which fails for a buffer from another frame.
  if (typeof content?.byteLength === 'number') return new Uint8Array(content);
  return refuse(`expected a string or bytes, and got ${describe(content)}`);
}

/** For a default argument, where `{}` would be garbage. */
export const NO_OPTIONS = Object.freeze({});
