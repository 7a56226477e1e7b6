// Something that plays, and can be put at any of its ticks.

import type { World } from 'mote-particles';

import type { Setting } from '../setting.ts';
import type { Fault } from '../types.ts';
import type { View } from '../view.ts';
import { Cost } from './cost.ts';
import { faultOf } from './faults.ts';

/** A quarter of the usual, so that a runaway is stopped within a second or so, and on a phone within a few. */
export const WORK = 250_000_000;

export abstract class Run {
  abstract world: World;
  abstract readonly view: View;
  /** Only an effect has one. */
  setting: Setting | undefined;
  /** How many ticks have run, and how many there are once that is known. */
  ticks = 0;
  length: number | undefined;
  /** It holds the run at this tick. */
  fault: Fault | undefined;
  readonly tickCost = new Cost();
  readonly drawCost = new Cost();

  abstract readonly tickRate: number;
  /** It has no end of its own. */
  abstract readonly endless: boolean;

  /** Another at its start, with a world of its own, which will play as this one has. */
  abstract copy(): Run;
  /** What the user should know of the present frame. */
  abstract notes(): string[];
  protected abstract tick(): void;
  /** Goes back to that tick, or to any before it. */
  protected abstract rewind(ticks: number): void;

  get ended(): boolean {
    return this.length !== undefined && this.ticks >= this.length;
  }

  get secondsToNextTick(): number {
    return 1 / this.tickRate;
  }

  /** False if it cannot go on. */
  step(): boolean {
    if (this.ended || this.fault) return false;
    this.tickCost.time(() => this.guarded(() => this.tick()));
    return true;
  }

  /** False if the deadline came first. Call it again to go on. */
  seek(ticks: number, deadline = Infinity): boolean {
    if (ticks < this.ticks) {
      this.fault = undefined;
      this.guarded(() => this.rewind(ticks));
    }
    while (this.ticks < ticks && this.step()) {
      if (this.ticks < ticks && performance.now() > deadline) return false;
    }
    return true;
  }

  dispose(): void {
    this.world.dispose();
  }

  protected guarded(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.fault = faultOf(error);
    }
  }
}

/** By the world's own clock, for where effects of several rates play at once. A long silence is cut short. */
export function secondsToNextTick(world: World, usual: number): number {
  const { seconds, nextTick } = world.progress();
  return nextTick === undefined ? usual : Math.min(nextTick - seconds, 1);
}
