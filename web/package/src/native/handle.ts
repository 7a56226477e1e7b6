// A C world, with all that must be freed with it, and the turning of its results into exceptions.
import { MoteError, RESULTS } from '../errors.js';
import type { Engine, Exports, Receiver } from './engine.js';
import { Grids } from './grids.js';
import { Block, type Memory } from './memory.js';
import { readDiagnostics } from './records.js';

const resultOf = (name: (typeof RESULTS)[number]): number => RESULTS.indexOf(name) + 1;
const COMPILE_ERROR = resultOf('compile-error');
const SCRIPT_FAULT = resultOf('script-fault');
const DIAGNOSED_IN_LOADS = [COMPILE_ERROR, SCRIPT_FAULT, resultOf('file-error'), resultOf('unknown-name')];
export const STALE_HANDLE = resultOf('stale-handle');
export const FULL = resultOf('full');
export const TICK_LIMIT = resultOf('tick-limit');
export const REPLAY_ENDED = resultOf('replay-ended');

export class Handle {
  readonly engine: Engine;
  readonly c: Exports;
  readonly memory: Memory;
  readonly grids: Grids;
  #address = 0;
  /** In a callback that cannot call the world. */
  #sealed = false;
  #thrown: { error: unknown } | undefined;
  readonly #blocks: Block[] = [];
  readonly #users: number[] = [];

  constructor(engine: Engine) {
    this.engine = engine;
    this.c = engine.c;
    this.memory = engine.memory;
    this.grids = new Grids(this);
  }

  create(options: number): void {
    const out = this.memory.take(4);
    const result = this.c.mote_create(options, out);
    if (result !== 0) {
      const reason = this.memory.text(this.c.mote_result_text(result));
      throw new MoteError(RESULTS[result - 1], `cannot make a world with these options: ${reason}`);
    }
    this.#address = this.memory.u32(out);
  }

  get disposed(): boolean {
    return this.#address === 0;
  }

  get address(): number {
    if (this.#address === 0) throw new MoteError('disposed', 'this world has been disposed of');
    if (this.#sealed) throw new MoteError('not-now', 'the world cannot be called from inside this callback');
    return this.#address;
  }

  /** The address, for a call that may read walls or sight. */
  enter(): number {
    const address = this.address;
    this.grids.refresh();
    return address;
  }

  /** Throws what a callback threw during the call, or else the call's own failure unless that is `allowed`. */
  check(result: number, allowed = 0): boolean {
    const thrown = this.#thrown;
    this.#thrown = undefined;
    if (thrown) throw thrown.error;
    if (result === 0 || result === allowed) return result === 0;
    throw this.failure(result, result === COMPILE_ERROR || result === SCRIPT_FAULT);
  }

  /** A load says more ways of failing in diagnostics than other calls do. */
  loadFailure(result: number): MoteError {
    return this.failure(result, DIAGNOSED_IN_LOADS.includes(result));
  }

  failure(result: number, diagnosed: boolean): MoteError {
    const message = this.memory.text(this.c.mote_error(this.#address)).trimEnd();
    return new MoteError(RESULTS[result - 1], message, diagnosed ? readDiagnostics(this) : []);
  }

  block(): Block {
    const block = new Block(this.memory);
    this.#blocks.push(block);
    return block;
  }

  /**
   * Gives the `user` for a callback. An exception must not unwind through the engine, so the first waits for `check`,
   * and the engine gets `fallback`.
   */
  receive(receiver: Receiver, { mayCall = false, fallback = 0 } = {}): number {
    const user = this.engine.register((first, second, third) => {
      let thrown = this.#thrown;
      this.#thrown = undefined; // Calls that the receiver makes must not meet it.
      this.#sealed = !mayCall;
      let answer = fallback;
      try {
        answer = receiver(first, second, third);
        if (mayCall) this.grids.refresh();
      } catch (error) {
        thrown ??= { error };
      }
      this.#sealed = false;
      this.#thrown = thrown;
      return answer;
    });
    this.#users.push(user);
    return user;
  }

  dispose(): void {
    if (this.#address !== 0) this.check(this.c.mote_destroy(this.address));
    this.#address = 0;
    for (const block of this.#blocks.splice(0)) block.free();
    for (const user of this.#users.splice(0)) this.engine.unregister(user);
  }
}
