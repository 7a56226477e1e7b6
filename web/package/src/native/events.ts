// Events, and the way from the handle in one to the Instance that `play` gave.
import { Instance } from '../instance.js';
import type { WorldEvent } from '../types.js';
import type { Handle } from './handle.js';
import * as C from './layout.js';

/** In the order of mote_event_kind. */
export const KINDS = ['signal', 'finished', 'reached', 'overspent'] as const;

/** By the two halves of a handle, since reading it whole would make a bigint. */
export type Roll = Map<number, Map<number, Instance>>;

function newEvent(): WorldEvent {
  const instance = undefined as unknown as Instance;
  return { kind: 'signal', instance, tick: 0, name: '', value: 0, position: { x: 0, y: 0 }, cell: { x: 0, y: 0 } };
}

function copyOf(roll: Roll): Roll {
  return new Map([...roll].map(([low, row]) => [low, new Map(row)]));
}

export class Events {
  readonly #handle: Handle;
  readonly #room: number;
  readonly #polled = newEvent();
  readonly #user: number;
  #listener: ((event: WorldEvent) => void) | undefined;
  #roll: Roll = new Map();
  /** The world's own, while a replay has the stage. */
  #setAside: Roll | undefined;
  #enrolled = 0;
  #ended = new Set<Instance>();

  /** After `room` more plays, no event of an instance that had ended can still be waiting. */
  constructor(handle: Handle, room: number) {
    this.#handle = handle;
    this.#room = room;
    const tell = (event: number): number => {
      this.#listener?.(this.#read(event, newEvent()));
      return 0;
    };
    this.#user = handle.receive(tell, { mayCall: true });
  }

  /** For the handle at `address`. */
  enrol(address: number, tag: unknown): Instance {
    const { memory } = this.#handle;
    const instance = new Instance(this.#handle, this, address, tag);
    const row = this.#roll.get(memory.i32(address)) ?? new Map<number, Instance>();
    this.#roll.set(memory.i32(address), row.set(memory.i32(address + 4), instance));
    if (++this.#enrolled % this.#room === 0) this.#sweep();
    return instance;
  }

  find(address: number): Instance | undefined {
    const { memory } = this.#handle;
    return this.withHandle(memory.i32(address), memory.i32(address + 4));
  }

  withHandle(low: number, high: number): Instance | undefined {
    return this.#roll.get(low)?.get(high);
  }

  #sweep(): void {
    const ended = new Set<Instance>();
    for (const [low, row] of this.#roll) {
      for (const [high, instance] of row) {
        if (instance.playing) continue;
        if (this.#ended.has(instance)) row.delete(high);
        else ended.add(instance);
      }
      if (row.size === 0) this.#roll.delete(low);
    }
    this.#ended = ended;
  }

  save(): Roll {
    return copyOf(this.#roll);
  }

  restore(roll: Roll): void {
    this.#roll = copyOf(roll);
    this.#ended.clear();
  }

  beginReplay(): void {
    this.#setAside ??= this.#roll;
    this.#roll = new Map();
  }

  endReplay(): void {
    this.#roll = this.#setAside ?? this.#roll;
    this.#setAside = undefined;
  }

  poll(reuse: boolean): WorldEvent | undefined {
    const at = this.#handle.c.mote_poll_event(this.#handle.address);
    return at === 0 ? undefined : this.#read(at, reuse ? this.#polled : newEvent());
  }

  listening<T>(listener: (event: WorldEvent) => void, work: (user: number) => T): T {
    const outer = this.#listener;
    this.#listener = listener;
    try {
      return work(this.#user);
    } finally {
      this.#listener = outer;
    }
  }

  #read(at: number, event: WorldEvent): WorldEvent {
    const { memory } = this.#handle;
    const { view } = memory;
    event.kind = KINDS[view.getInt32(at + C.Event.kind, true)];
    event.tick = view.getInt32(at + C.Event.tick, true);
    event.name = memory.name(memory.u32(at + C.Event.name));
    event.value = view.getFloat32(at + C.Event.value, true);
    event.position.x = view.getFloat32(at + C.Event.position, true);
    event.position.y = view.getFloat32(at + C.Event.position + 4, true);
    event.cell.x = view.getInt32(at + C.Event.cell, true);
    event.cell.y = view.getInt32(at + C.Event.cell + 4, true);
    // One that a script or a recording played is met here first.
    event.instance =
      this.find(at + C.Event.instance) ?? this.enrol(at + C.Event.instance, memory.u64(at + C.Event.tag) || undefined);
    return event;
  }
}
