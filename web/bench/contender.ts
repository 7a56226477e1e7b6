// The fountain of examples/fountain.mote, which each contender simulates.
export const TICK = 1 / 60;
export const GRAVITY = 200;
export const DRAG = 0.95;
export const SPEED = [300, 900];
export const DEGREES = [250, 290];
export const LIFE_SECONDS = [1, 2];
export const MEAN_LIFE_SECONDS = 1.5;
export const SIZE = 3;

/** By which the contenders are seen to do the same work. */
export interface Census {
  live: number;
  meanY: number;
  meanSize: number;
}

export interface Contender {
  tick(): void;
  census(): Census;
}

export function censusOf(live: number, y: (i: number) => number, size: (i: number) => number): Census {
  const mean = (of: (i: number) => number): number =>
    Array.from({ length: live }, (_, i) => of(i)).reduce((a, b) => a + b) / live;
  return { live, meanY: mean(y), meanSize: mean(size) };
}
