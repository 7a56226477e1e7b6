import { describe, refuse, uint32 } from './native/checks.js';
import { setRgba } from './native/colors.js';
import type { Events } from './native/events.js';
import { STALE_HANDLE, TICK_LIMIT, type Handle } from './native/handle.js';
import * as C from './native/layout.js';
import { readEffect } from './native/records.js';
import { readEffectValue, typeAt, writeValue } from './native/values.js';
import type { Box, Effect, Point, Pose, Value, ValueInput, WorldEvent } from './types.js';

/** One playing of an effect. Once it has ended, or its world is disposed of, steering it does nothing. */
export class Instance {
  /** What `play` was given. */
  readonly tag: unknown;
  readonly #handle: Handle;
  readonly #events: Events;
  readonly #id: bigint;
  readonly #low: number;
  readonly #high: number;

  /** @internal */
  constructor(handle: Handle, events: Events, address: number, tag: unknown) {
    this.#handle = handle;
    this.#events = events;
    this.#id = handle.memory.view.getBigUint64(address, true);
    this.#low = handle.memory.i32(address);
    this.#high = handle.memory.i32(address + 4);
    this.tag = tag;
  }

  /** @internal */
  static idIn(handle: Handle, instance: Instance): bigint {
    if (instance instanceof Instance && instance.#handle === handle) return instance.#id;
    return refuse(`${describe(instance)} is not an instance in this world`);
  }

  /** In a replay, or after a restore, its handle may have come to mean another. */
  get #isCurrent(): boolean {
    return !this.#handle.disposed && this.#events.withHandle(this.#low, this.#high) === this;
  }

  get playing(): boolean {
    const handle = this.#handle;
    return this.#isCurrent && handle.c.mote_is_playing(handle.address, this.#id) !== 0;
  }

  /** Undefined once it has ended. */
  effect(): Effect | undefined {
    const handle = this.#handle;
    return this.playing ? readEffect(handle.memory, handle.c.mote_get_effect(handle.address, this.#id)) : undefined;
  }

  /** What holds all that is drawn of it. Undefined if nothing is. */
  box(): Box | undefined {
    const { c, memory } = this.#handle;
    const at = this.playing ? c.mote_get_box(this.#handle.enter(), this.#id) : 0;
    return at === 0 ? undefined : { min: memory.point(at + C.Box.min), max: memory.point(at + C.Box.max) };
  }

  /** Its present value. Undefined if there is none of that name. */
  getParameter(name: string): Value | undefined {
    if (!this.playing) return undefined;
    const { c, memory, address } = this.#handle;
    return memory.scoped(() => readEffectValue(memory, c.mote_get_parameter(address, this.#id, memory.takeText(name))));
  }

  setParameter(name: string, value: ValueInput): void {
    if (!this.playing) return;
    const { c, engine, memory, address } = this.#handle;
    const mark = memory.mark();
    try {
      const at = memory.take(C.Parameter.BYTES);
      const text = memory.takeText(name);
      memory.setU32(at + C.Parameter.name, text);
      writeValue(engine, at + C.Parameter.value, value, typeAt(memory, c.mote_get_parameter(address, this.#id, text)));
      this.#handle.check(c.mote_set_parameter(address, this.#id, at));
    } finally {
      memory.release(mark);
    }
  }

  /** It gets there in one tick, and its emitters leave particles all along the way. */
  move(origin: Point, target: Point = origin): void {
    this.#go('move', origin, target, 0);
  }

  /** As `move`, but it leaves nothing on the way. */
  teleport(origin: Point, target: Point = origin): void {
    this.#go('teleport', origin, target, 0);
  }

  /** Moves it evenly. Give the time that you are about to advance, and trails are even at any frame rate. */
  glide(origin: Point, target: Point, seconds: number): void {
    this.#go('glide', origin, target, seconds);
  }

  #go(how: 'move' | 'teleport' | 'glide', origin: Point, target: Point, seconds: number): void {
    if (!this.#isCurrent) return;
    const { c, memory, address } = this.#handle;
    const mark = memory.mark();
    try {
      const from = memory.takePoint(origin);
      const to = memory.takePoint(target);
      let result: number;
      if (how === 'glide') result = c.mote_glide(address, this.#id, from, to, seconds);
      else if (how === 'move') result = c.mote_move(address, this.#id, from, to);
      else result = c.mote_teleport(address, this.#id, from, to);
      this.#handle.check(result, STALE_HANDLE);
    } finally {
      memory.release(mark);
    }
  }

  /** Scales, turns and tints all of it. What is left out goes back to its default. */
  setPose(pose: Pose): void {
    if (!this.#isCurrent) return;
    const { c, engine, memory, address } = this.#handle;
    const mark = memory.mark();
    try {
      const scale = memory.take(C.Vec2.BYTES);
      const tint = memory.take(C.Rgba.BYTES);
      memory.setScale(scale, pose.scale ?? 1);
      setRgba(engine, tint, pose.tint ?? 0xffffff);
      this.#handle.check(c.mote_set_pose(address, this.#id, pose.rotation ?? 0, scale, tint), STALE_HANDLE);
    } finally {
      memory.release(mark);
    }
  }

  /** From 0, which pauses it, to 64. */
  setTimeScale(scale: number): void {
    const handle = this.#handle;
    if (this.#isCurrent) handle.check(handle.c.mote_set_time_scale(handle.address, this.#id, scale), STALE_HANDLE);
  }

  /** Lets its particles finish. */
  stop(): void {
    const handle = this.#handle;
    if (this.#isCurrent) handle.check(handle.c.mote_stop(handle.address, this.#id), STALE_HANDLE);
  }

  /** Removes them at once. */
  kill(): void {
    const handle = this.#handle;
    if (this.#isCurrent) handle.check(handle.c.mote_kill(handle.address, this.#id), STALE_HANDLE);
  }

  /** Runs this many of its ticks now, and nothing else's. False if the world's `work` ran out first. */
  prewarm(ticks: number): boolean {
    if (!this.playing) return true;
    const handle = this.#handle;
    return handle.check(handle.c.mote_prewarm(handle.enter(), this.#id, uint32(ticks, 'ticks')), TICK_LIMIT);
  }

  /**
   * Runs it to its end, as for a fight that nobody sees. Every event, those that were waiting too, goes to `onEvent`.
   * False if it still plays after `tickLimit` ticks, or when the world's `work` runs out.
   */
  skip(onEvent: (event: WorldEvent) => void, tickLimit = 10000): boolean {
    if (!this.playing) return true;
    const handle = this.#handle;
    const limit = uint32(tickLimit, 'tickLimit');
    const result = this.#events.listening(onEvent, (user) =>
      handle.c.mote_skip(handle.enter(), this.#id, limit, handle.engine.callback('event'), user),
    );
    return handle.check(result, TICK_LIMIT);
  }
}
