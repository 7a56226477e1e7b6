// Finds where and when a run has something to show, by drawing it small.

import type { Point } from '../types.ts';
import { clamp, type Rect, type Size, type View } from '../view.ts';
import type { Run } from './run.ts';

const PIXELS_A_SAMPLE = 4;
/** A look is dear, so they are most frequent at the start, where most happens. */
const MOST_LOOKS_A_SECOND = 20;
const LOOKS_AS_AGE_DOUBLES = 7;
/** Out of 255. Anything fainter is lost on the dark ground. */
const FAINTEST = 14;

export interface Survey {
  /** The brightest that each sample ever was, row by row. */
  exposure: Uint8Array;
  columns: number;
  /** The tick that shows most, and the last that shows enough to wait for. */
  fullest: number;
  last: number;
}

function unitsASample(view: View): number {
  return view.space === 'cells' ? 1 : PIXELS_A_SAMPLE;
}

/** Gives the function that writes how bright each sample is now. */
function meterOf(run: Run, { width, height }: Size, light: Uint8Array): () => void {
  const { view } = run;
  const brightest = (bytes: Uint8Array, at: number): number => Math.max(bytes[at], bytes[at + 1], bytes[at + 2]);
  if (view.space === 'pixels') {
    const data = new Uint8Array(4 * light.length);
    const solid = new Uint8Array(256 * 256).fill(128);
    const glyphBitmap = (_: number, across: number, down: number): Uint8Array => solid.subarray(0, across * down);
    return () => {
      run.world.drawPixels(
        { width, height, data: data.fill(0) },
        { camera: view, scale: 1 / PIXELS_A_SAMPLE, glyphBitmap },
      );
      for (let sample = 0; sample < light.length; sample++) light[sample] = brightest(data, 4 * sample);
    };
  }
  const buffer = run.world.mote.createCellBuffer(width, height);
  const { bytes } = buffer;
  return () => {
    bytes.fill(0);
    run.world.drawCells(buffer, { camera: view, light: 'off' });
    for (let cell = 0; cell < light.length; cell++) {
      light[cell] = Math.max(brightest(bytes, 12 * cell + 4) / 2, brightest(bytes, 12 * cell + 8));
    }
  };
}

/** Plays on from where the run is, up to `until` ticks or its end. It yields after each tick, for a caller with other work. */
export function* surveying(run: Run, until: number): Generator<undefined, Survey> {
  const [width, height] = [run.view.width, run.view.height].map((side) => Math.ceil(side / unitsASample(run.view)));
  const light = new Uint8Array(width * height);
  const exposure = new Uint8Array(light.length);
  const measure = meterOf(run, { width, height }, light);
  const gapAfter = (ticks: number): number =>
    Math.ceil(Math.max(run.tickRate / MOST_LOOKS_A_SECOND, Math.min(ticks / LOOKS_AS_AGE_DOUBLES, run.tickRate / 2)));
  let nextLook = 0;
  const looks: { ticks: number; total: number }[] = [];
  while (run.ticks < until && run.step()) {
    yield;
    if (run.ticks < nextLook) continue;
    nextLook = run.ticks + gapAfter(run.ticks);
    measure();
    let total = 0;
    for (let sample = 0; sample < light.length; sample++) {
      if (light[sample] < FAINTEST) continue;
      // The root favours a frame with much to see over a flash.
      total += Math.sqrt(light[sample]);
      if (light[sample] > exposure[sample]) exposure[sample] = light[sample];
    }
    looks.push({ ticks: run.ticks, total });
  }
  const most = Math.max(0, ...looks.map((look) => look.total));
  const last = looks.findLast((look) => look.total >= 0.02 * most)?.ticks ?? 1;
  // Text that is covered or uncovered gives no light, and is best seen half way.
  if (run.setting?.floor === 'text' && run.ended)
    return { exposure, columns: width, fullest: Math.ceil(0.45 * run.ticks), last: run.ticks };
  const full = looks.filter((look) => look.total >= 0.75 * most);
  const fullest = full.at(Math.floor(0.6 * full.length))?.ticks ?? 1;
  return { exposure, columns: width, fullest, last: Math.min(run.ticks, last + gapAfter(last)) };
}

export function survey(run: Run, until: number): Survey {
  const steps = surveying(run, until);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The first and one past the last that are left, once `share` of the sum is cut from each end. */
function span(sums: number[], share: number): [number, number] {
  const spare = share * sums.reduce((a, b) => a + b);
  const cut = (list: number[]): number => {
    let passed = 0;
    return list.findIndex((sum) => (passed += sum) > spare);
  };
  return [cut(sums), sums.length - cut(sums.toReversed())];
}

/** What holds all but `stray` of the light on each side. With no light, it is the whole view. */
export function litRect({ exposure, columns }: Survey, view: View, stray: number): Rect {
  if (!exposure.some(Boolean)) return view;
  const across = new Array<number>(columns).fill(0);
  const down = new Array<number>(exposure.length / columns).fill(0);
  exposure.forEach((light, sample) => {
    across[sample % columns] += light;
    down[Math.floor(sample / columns)] += light;
  });
  const [[left, right], [top, bottom]] = [span(across, stray), span(down, stray)];
  const unit = unitsASample(view);
  return {
    x: view.x + left * unit,
    y: view.y + top * unit,
    width: (right - left) * unit,
    height: (bottom - top) * unit,
  };
}

export function including(rect: Rect, points: Point[]): Rect {
  const x = Math.min(rect.x, ...points.map((point) => point.x));
  const y = Math.min(rect.y, ...points.map((point) => point.y));
  const right = Math.max(rect.x + rect.width, ...points.map((point) => point.x + 1));
  const bottom = Math.max(rect.y + rect.height, ...points.map((point) => point.y + 1));
  return { x, y, width: right - x, height: bottom - y };
}

/** The part of the view of that size, or as near as it has, around the middle of `rect`. */
export function around(rect: Rect, size: Size, view: View): View {
  const width = Math.min(Math.round(size.width), view.width);
  const height = Math.min(Math.round(size.height), view.height);
  const x = clamp(Math.round(rect.x + (rect.width - width) / 2), view.x, view.x + view.width - width);
  const y = clamp(Math.round(rect.y + (rect.height - height) / 2), view.y, view.y + view.height - height);
  return { ...view, x, y, width, height };
}
