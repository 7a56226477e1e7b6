import type { Events, Roll } from './native/events.js';
import { STALE_HANDLE, type Handle } from './native/handle.js';

/** All of a world at one moment, but for your walls and sight. It takes the world's memory until it is disposed of. */
export class Snapshot {
  readonly #handle: Handle;
  readonly #events: Events;
  readonly #id: bigint;
  readonly #roll: Roll;

  /** @internal */
  constructor(handle: Handle, events: Events) {
    const { c, memory } = handle;
    this.#handle = handle;
    this.#events = events;
    this.#id = memory.scoped(() => {
      const out = memory.take(8);
      handle.check(c.mote_take_snapshot(handle.enter(), out));
      return memory.view.getBigUint64(out, true);
    });
    this.#roll = events.save();
  }

  /** Puts its world back, as often as you like. Instances that were played since it was taken have then ended. */
  restore(): void {
    const handle = this.#handle;
    handle.check(handle.c.mote_restore_snapshot(handle.enter(), this.#id));
    this.#events.restore(this.#roll);
  }

  dispose(): void {
    const handle = this.#handle;
    if (!handle.disposed) handle.check(handle.c.mote_free_snapshot(handle.address, this.#id), STALE_HANDLE);
    this.#roll.clear();
  }
}
