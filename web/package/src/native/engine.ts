// One instance of the WebAssembly module, and the way from its callbacks to their worlds.
import type { Functions } from './layout.js';
import { Memory, type Allocator } from './memory.js';

/** In the order of `mote_callback`, in web/native/engine_glue.cpp. */
const CALLBACKS = ['read', 'print', 'event', 'extern', 'bitmap', 'tile'] as const;
export type CallbackName = (typeof CALLBACKS)[number];

/** It gets the C callback's arguments after `user`, and must not throw. */
export type Receiver = (first: number, second: number, third: number) => number;

export interface Exports extends Functions, Allocator {
  _initialize(): void;
  mote_callback(which: number): number;
}

export class Engine {
  readonly c: Exports;
  readonly memory: Memory;
  readonly #receivers: Map<number, Receiver>;
  #lastUser = 0;

  private constructor(exports: Exports, receivers: Map<number, Receiver>) {
    exports._initialize();
    this.c = exports;
    this.memory = new Memory(exports);
    this.#receivers = receivers;
  }

  static async start(module: WebAssembly.Module): Promise<Engine> {
    const receivers = new Map<number, Receiver>();
    const dispatch = (user: number, first: number, second: number, third: number): number =>
      receivers.get(user)?.(first, second, third) ?? 0;
    const mote = Object.fromEntries(CALLBACKS.map((name) => [name, dispatch]));
    const { exports } = await WebAssembly.instantiate(module, { mote });
    return new Engine(exports as unknown as Exports, receivers);
  }

  /** The function pointer to give C. */
  callback(name: CallbackName): number {
    return this.c.mote_callback(CALLBACKS.indexOf(name));
  }

  /** The `user` to give with it. */
  register(receiver: Receiver): number {
    this.#receivers.set(++this.#lastUser, receiver);
    return this.#lastUser;
  }

  unregister(user: number): void {
    this.#receivers.delete(user);
  }
}
