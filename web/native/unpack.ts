// Reads the .lzma format, in which the npm package carries the engine: a fifth smaller than gzip makes it.

const HEADER_BYTES = 13;
const MOST_BYTES = 16 << 20;

// Where each table of probabilities starts.
const STATES = 12;
const IS_MATCH = 0;
const IS_REPEAT = IS_MATCH + STATES * 16;
const IS_NOT_FIRST = IS_REPEAT + STATES;
const IS_NOT_SECOND = IS_NOT_FIRST + STATES;
const IS_NOT_THIRD = IS_NOT_SECOND + STATES;
const IS_LONG = IS_NOT_THIRD + STATES;
const DISTANCE_SLOT = IS_LONG + STATES * 16;
const NEAR_DISTANCE = DISTANCE_SLOT + 4 * 64;
const FAR_DISTANCE = NEAR_DISTANCE + 128;
const LENGTH_TABLES = 2 + 2 * 16 * 8 + 256;
const MATCH_LENGTH = FAR_DISTANCE + 16;
const REPEAT_LENGTH = MATCH_LENGTH + LENGTH_TABLES;
const LITERAL = REPEAT_LENGTH + LENGTH_TABLES;

/** `#range` and `#code` are unsigned, but kept as 32-bit signed numbers, which engines hold in registers. */
class RangeDecoder {
  readonly #bytes: Uint8Array;
  readonly #chances: Uint16Array;
  #at = HEADER_BYTES + 5;
  #range = -1;
  #code: number;

  constructor(bytes: Uint8Array, chances: number) {
    this.#bytes = bytes;
    this.#chances = new Uint16Array(chances).fill(1024);
    this.#code = new DataView(bytes.buffer, bytes.byteOffset).getInt32(HEADER_BYTES + 1);
  }

  get ranOut(): boolean {
    return this.#at > this.#bytes.length;
  }

  #refill(): void {
    if (this.#range >>> 24 !== 0) return;
    this.#range <<= 8;
    this.#code = (this.#code << 8) | this.#bytes[this.#at++];
  }

  bit(index: number): number {
    const chance = this.#chances[index];
    const bound = Math.imul(this.#range >>> 11, chance);
    const bit = this.#code >>> 0 < bound >>> 0 ? 0 : 1;
    if (bit === 0) {
      this.#range = bound;
      this.#chances[index] = chance + ((2048 - chance) >> 5);
    } else {
      this.#range = (this.#range - bound) | 0;
      this.#code = (this.#code - bound) | 0;
      this.#chances[index] = chance - (chance >> 5);
    }
    this.#refill();
    return bit;
  }

  /** Bits with no model, highest first. */
  even(count: number): number {
    let value = 0;
    while (count-- > 0) {
      this.#range >>>= 1;
      const bit = this.#code >>> 0 < this.#range ? 0 : 1;
      if (bit === 1) this.#code = (this.#code - this.#range) | 0;
      value = (value << 1) | bit;
      this.#refill();
    }
    return value;
  }

  highFirst(table: number, count: number): number {
    let node = 1;
    while (node < 1 << count) node = (node << 1) | this.bit(table + node);
    return node - (1 << count);
  }

  lowFirst(table: number, count: number): number {
    let value = 0;
    for (let place = 0, node = 1; place < count; ++place) {
      const bit = this.bit(table + node);
      node = (node << 1) | bit;
      value |= bit << place;
    }
    return value;
  }

  /** After a match, the byte that would have continued it predicts the bits, until one differs. */
  literalAgainst(table: number, expected: number): number {
    let node = 1;
    for (let agrees = 256; node < 256; ) {
      expected <<= 1;
      const predicted = expected & agrees;
      const bit = this.bit(table + agrees + predicted + node);
      node = (node << 1) | bit;
      agrees &= bit === 1 ? predicted : ~predicted;
    }
    return node & 255;
  }

  length(table: number, phase: number): number {
    if (this.bit(table) === 0) return 2 + this.highFirst(table + 2 + phase * 8, 3);
    if (this.bit(table + 1) === 0) return 10 + this.highFirst(table + 2 + 128 + phase * 8, 3);
    return 18 + this.highFirst(table + 2 + 256, 8);
  }

  distance(length: number): number {
    const slot = this.highFirst(DISTANCE_SLOT + Math.min(length - 2, 3) * 64, 6);
    if (slot < 4) return slot + 1;
    const bits = (slot >> 1) - 1;
    const least = (2 | (slot & 1)) << bits;
    if (slot < 14) return least + this.lowFirst(NEAR_DISTANCE + least - slot, bits) + 1;
    return least + (this.even(bits - 4) << 4) + this.lowFirst(FAR_DISTANCE, 4) + 1;
  }
}

/** Whether these bytes start as scripts/build-wasm starts a packed module. */
export function isPacked(bytes: Uint8Array): boolean {
  return bytes.length > HEADER_BYTES + 5 && bytes[0] > 0 && bytes[0] < 225 && bytes[1] === 0 && bytes[2] === 0;
}

/** The header must give the size. It throws if the bytes are cut short or make no sense. */
export function unpack(packed: Uint8Array): Uint8Array<ArrayBuffer> {
  const size = new DataView(packed.buffer, packed.byteOffset, packed.length).getUint32(5, true);
  if (size > MOST_BYTES) throw new Error('it is damaged');
  const contextBits = packed[0] % 9;
  const placeBits = Math.floor(packed[0] / 9) % 5;
  const phaseMask = (1 << Math.floor(packed[0] / 45)) - 1;
  const decoder = new RangeDecoder(packed, LITERAL + (768 << (contextBits + placeBits)));
  const out = new Uint8Array(size);
  // The last four distances, the latest first. A state below 7 follows a literal.
  const recent = new Int32Array(4).fill(1);
  let state = 0;

  for (let at = 0; at < size; ) {
    const phase = at & phaseMask;
    if (decoder.bit(IS_MATCH + state * 16 + phase) === 0) {
      const context = ((at & ((1 << placeBits) - 1)) << contextBits) + (at > 0 ? out[at - 1] >> (8 - contextBits) : 0);
      const table = LITERAL + 768 * context;
      out[at] = state < 7 ? decoder.highFirst(table, 8) : decoder.literalAgainst(table, out[at - recent[0]]);
      state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      ++at;
      continue;
    }
    let length: number;
    let distance: number;
    let replaced = 3;
    if (decoder.bit(IS_REPEAT + state) === 0) {
      length = decoder.length(MATCH_LENGTH, phase);
      distance = decoder.distance(length);
      state = state < 7 ? 7 : 10;
    } else {
      replaced = decoder.bit(IS_NOT_FIRST + state);
      if (replaced === 1 && decoder.bit(IS_NOT_SECOND + state) === 1) replaced = 2 + decoder.bit(IS_NOT_THIRD + state);
      const isOneByte = replaced === 0 && decoder.bit(IS_LONG + state * 16 + phase) === 0;
      length = isOneByte ? 1 : decoder.length(REPEAT_LENGTH, phase);
      distance = recent[replaced];
      state = state >= 7 ? 11 : isOneByte ? 9 : 8;
    }
    for (; replaced > 0; --replaced) recent[replaced] = recent[replaced - 1];
    recent[0] = distance;
    if (distance <= 0 || distance > at || length > size - at) throw new Error('it is damaged');
    for (; length > 0; --length, ++at) out[at] = out[at - distance];
  }
  if (decoder.ranOut) throw new Error('it is cut short');
  return out;
}
