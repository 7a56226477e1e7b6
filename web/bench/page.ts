// The benchmark's side in the browser. Each contender has a page of its own, so that none pays for another's garbage.
import { fountainByHand } from './by_hand.js';
import type { Census, Contender } from './contender.js';
import { fountainWithEmitter } from './with_emitter.js';
import { fountainWithMote } from './with_mote.js';

const MAKERS = {
  Mote: fountainWithMote,
  'Float32Array by hand': (alive: number) => fountainByHand(alive, Float32Array),
  'Float64Array by hand': (alive: number) => fountainByHand(alive, Float64Array),
  '@pixi/particle-emitter': fountainWithEmitter,
};
export type Name = keyof typeof MAKERS;

/** Past the longest life, so that the fountain is steady and the code is optimised. */
const WARM_UP_TICKS = 130;

class Runner {
  #contender: Contender | undefined;

  async start(name: Name, alive: number): Promise<void> {
    this.#contender = await MAKERS[name](alive);
    for (let tick = 0; tick < WARM_UP_TICKS; tick++) this.#contender.tick();
  }

  /** Ticks for at least this long, and says how often. */
  lap(milliseconds: number): number {
    const start = performance.now();
    let ticks = 0;
    do {
      this.#contender?.tick();
      ticks++;
    } while (performance.now() - start < milliseconds);
    return ticks;
  }

  census(): Census | undefined {
    return this.#contender?.census();
  }
}

declare global {
  var runner: Runner;
}
globalThis.runner = new Runner();
