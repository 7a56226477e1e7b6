// The engine's memory. It can grow in any call, which empties every view of it, so take a view after the call.
import { MoteError } from '../errors.js';
import type { Point, Rect } from '../types.js';
import { describe, int32, refuse } from './checks.js';

export interface Allocator {
  memory: WebAssembly.Memory;
  malloc(bytes: number): number;
  free(address: number): void;
}

const SCRATCH_BYTES = 16384;
const MOST_BYTES = 0x7fffffff;
const MOST_NAMES = 1024;

export class Memory {
  readonly #allocator: Allocator;
  readonly #decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  readonly #names = new Map<number, string>();
  #bytes: Uint8Array<ArrayBuffer>;
  #view: DataView;
  readonly #scratchEnd: number;
  #top: number;
  /** Pairs of where the scratch stack stood, and a block that was too large for it. */
  readonly #spilled: number[] = [];

  constructor(allocator: Allocator) {
    this.#allocator = allocator;
    this.#top = this.allocate(SCRATCH_BYTES);
    this.#scratchEnd = this.#top + SCRATCH_BYTES;
    this.#bytes = new Uint8Array(allocator.memory.buffer);
    this.#view = new DataView(allocator.memory.buffer);
  }

  get bytes(): Uint8Array<ArrayBuffer> {
    if (this.#bytes.length === 0) this.#renew();
    return this.#bytes;
  }

  get view(): DataView {
    if (this.#bytes.length === 0) this.#renew();
    return this.#view;
  }

  #renew(): void {
    this.#bytes = new Uint8Array(this.#allocator.memory.buffer);
    this.#view = new DataView(this.#allocator.memory.buffer);
  }

  allocate(bytes: number): number {
    const address = bytes <= MOST_BYTES ? this.#allocator.malloc(Math.max(bytes, 1)) : 0;
    if (address === 0) throw new MoteError('out-of-memory', `there is no room for ${bytes} more bytes`);
    return address;
  }

  free(address: number): void {
    this.#allocator.free(address);
  }

  /** Scratch space is a stack, since callbacks nest. Give this to `release` when the call is over. */
  mark(): number {
    return this.#top;
  }

  release(mark: number): void {
    const spilled = this.#spilled;
    while (spilled.length > 0 && spilled[spilled.length - 2] >= mark) {
      this.free(spilled[spilled.length - 1]);
      spilled.length -= 2;
    }
    this.#top = mark;
  }

  /** For calls outside the frame, where a closure does no harm. */
  scoped<T>(work: () => T): T {
    const mark = this.mark();
    try {
      return work();
    } finally {
      this.release(mark);
    }
  }

  /** Zeroed scratch space. */
  take(bytes: number): number {
    let address = this.#top;
    if (address + bytes <= this.#scratchEnd) {
      this.#top += (bytes + 7) & ~7;
    } else {
      address = this.allocate(bytes);
      this.#spilled.push(this.#top, address);
      this.#top += 8; // So that a later mark lies above it.
    }
    this.bytes.fill(0, address, address + bytes);
    return address;
  }

  /** A struct that starts with its `size`. */
  takeSized(bytes: number): number {
    const address = this.take(bytes);
    this.setU32(address, bytes);
    return address;
  }

  takeBytes(bytes: Uint8Array | Uint8ClampedArray): number {
    const address = this.take(bytes.length + 1);
    this.bytes.set(bytes, address);
    return address;
  }

  /** As UTF-8, with a NUL. */
  takeText(text: string): number {
    if (typeof text !== 'string') refuse(`expected a string, and got ${describe(text)}`);
    if (text.includes('\0')) refuse(`${describe(text)} has a NUL in it`);
    const address = this.take(text.length + 1);
    const bytes = this.bytes;
    for (let i = 0; i < text.length; i++) {
      if (text.charCodeAt(i) > 127) return this.takeBytes(new TextEncoder().encode(text));
      bytes[address + i] = text.charCodeAt(i);
    }
    return address;
  }

  takePoint(point: Point): number {
    const address = this.take(8);
    this.setPoint(address, point);
    return address;
  }

  takeRect(rect: Rect): number {
    const address = this.take(16);
    this.setCell(address, rect);
    this.setU32(address + 8, int32(rect.width, 'a width'));
    this.setU32(address + 12, int32(rect.height, 'a height'));
    return address;
  }

  i32(address: number): number {
    return this.view.getInt32(address, true);
  }

  u32(address: number): number {
    return this.view.getUint32(address, true);
  }

  /** Exact below 2^53. */
  u64(address: number): number {
    return this.u32(address) + this.u32(address + 4) * 2 ** 32;
  }

  bool(address: number): boolean {
    return this.bytes[address] !== 0;
  }

  point(address: number): Point {
    return { x: this.view.getFloat32(address, true), y: this.view.getFloat32(address + 4, true) };
  }

  setU32(address: number, value: number): void {
    this.view.setUint32(address, value, true);
  }

  setBool(address: number, value: boolean | undefined): void {
    this.bytes[address] = value ? 1 : 0;
  }

  setPoint(address: number, point: Point): void {
    if (!point || typeof point.x !== 'number' || typeof point.y !== 'number') {
      refuse(`a point is { x, y }, and this is ${describe(point)}`);
    }
    const view = this.view;
    view.setFloat32(address, point.x, true);
    view.setFloat32(address + 4, point.y, true);
  }

  /** One number serves for both axes. */
  setScale(address: number, scale: number | Point): void {
    if (typeof scale !== 'number') return this.setPoint(address, scale);
    const view = this.view;
    view.setFloat32(address, scale, true);
    view.setFloat32(address + 4, scale, true);
  }

  setCell(address: number, cell: Point): void {
    this.setU32(address, int32(cell?.x, 'the x of a cell'));
    this.setU32(address + 4, int32(cell.y, 'the y of a cell'));
  }

  copy(address: number, count: number): Uint8Array<ArrayBuffer> {
    return this.bytes.slice(address, address + count);
  }

  text(address: number, count = this.bytes.indexOf(0, address) - address): string {
    return address === 0 ? '' : this.#decoder.decode(this.bytes.subarray(address, address + count));
  }

  /** The text that a field points to. */
  textAt(field: number): string {
    return this.text(this.u32(field));
  }

  /** As `text`, but a name that comes again is no new string. */
  name(address: number): string {
    const bytes = this.bytes;
    let hash = 0;
    let length = 0;
    while (bytes[address + length] !== 0) hash = (Math.imul(hash, 31) + bytes[address + length++]) & 0x3fffffff;
    const known = this.#names.get(hash);
    let same = known?.length === length;
    for (let i = 0; same && i < length; i++) same = known?.charCodeAt(i) === bytes[address + i];
    if (same) return known as string;
    if (this.#names.size >= MOST_NAMES) this.#names.clear();
    const name = this.text(address, length);
    this.#names.set(hash, name);
    return name;
  }
}

/** Memory that is kept from call to call, with views of it that are made only when they must be. */
export class Block {
  readonly #memory: Memory;
  #room = 0;
  #bytes = new Uint8Array(0);
  #words = new Uint32Array(0);
  address = 0;
  length = 0;

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  /** What it held is lost if it has to move. */
  resize(length: number): number {
    if (length > this.#room || this.address === 0) {
      const address = this.#memory.allocate(length);
      this.free();
      this.address = address;
      this.#room = length;
    }
    this.length = length;
    return this.address;
  }

  hold(bytes: Uint8Array | Uint8ClampedArray | Int8Array): number {
    this.resize(bytes.length);
    this.#memory.bytes.set(bytes, this.address);
    return this.address;
  }

  get bytes(): Uint8Array {
    if (this.#bytes.length !== this.length || this.#bytes.byteOffset !== this.address) {
      this.#bytes = this.#memory.bytes.subarray(this.address, this.address + this.length);
    }
    return this.#bytes;
  }

  get words(): Uint32Array {
    if (this.#words.length !== this.length >> 2 || this.#words.byteOffset !== this.address) {
      this.#words = new Uint32Array(this.#memory.bytes.buffer, this.address, this.length >> 2);
    }
    return this.#words;
  }

  free(): void {
    this.#memory.free(this.address);
    this.address = this.length = this.#room = 0;
  }
}
