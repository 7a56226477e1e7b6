// Films a copy of what is playing, a slice at a time, so that the stage plays on meanwhile.

import type { Font } from '../scene.ts';
import { paintTiles } from '../tiles.ts';
import { clamp, sizeAt, type View } from '../view.ts';
import { around, including, litRect, surveying, type Survey } from './framing.ts';
import { GifWriter, Swatches } from './gif.ts';
import type { Images } from './images.ts';
import { softwarePainter } from './painter.ts';
import type { Run } from './run.ts';
import { ScriptRun } from './script_run.ts';

const WARM_UP_SECONDS = 3;
const LOOP_SECONDS = 4;
const SCRIPT_SECONDS = 6;
const MOST_SECONDS = 20;
const REST_SECONDS = 0.5;
/** Viewers slow down frames that are any shorter. */
const SHORTEST_FRAME_SECONDS = 0.02;
const PALETTE_FRAMES = 16;
const LONGEST_SIDE = 660;
const SLICE_MILLISECONDS = 25;

export interface FilmJob {
  font: Font;
  speed: number;
  images: Images;
  signal: AbortSignal;
  onProgress(done: number): void;
}

/** The first tick and the last. Of a script, it is what the user has just played. */
function ticksToFilm(run: Run): [number, number] {
  const { tickRate } = run;
  if (run instanceof ScriptRun) {
    const last = Math.max(run.ticks, SCRIPT_SECONDS * tickRate);
    return [last - SCRIPT_SECONDS * tickRate + 1, last];
  }
  const loops = run.setting !== undefined && run.endless;
  return loops
    ? [WARM_UP_SECONDS * tickRate, (WARM_UP_SECONDS + LOOP_SECONDS) * tickRate]
    : [1, MOST_SECONDS * tickRate];
}

/** An effect is cropped to where it plays. */
function frameOf({ view, setting }: Run, survey: Survey): View {
  if (!setting) return view;
  const lit = litRect(survey, view, 0.001);
  const rect = including(lit, setting.floor === 'cells' ? [setting.origin, setting.target] : setting.letters);
  const [margin, least] = view.space === 'cells' ? [4, 16] : [32, 120];
  const height = Math.max(rect.height + margin / view.tallness, (0.6 * least) / view.tallness);
  return around(rect, { width: Math.max(rect.width + margin, least), height }, view);
}

function scaleOf(view: View): number {
  const fitted = LONGEST_SIDE / Math.max(view.width, view.height * view.tallness);
  if (view.space === 'cells') return clamp(Math.floor(fitted), 2, 20);
  return fitted < 1 ? fitted : Math.min(Math.floor(fitted), 2);
}

/** Gives the function that takes a picture of the run as it is. */
function cameraFor(run: Run, view: View, job: FilmJob): () => ImageData {
  const scale = scaleOf(view);
  const canvas = new OffscreenCanvas(1, 1);
  const context = canvas.getContext('2d', { willReadFrequently: true });
  const painter = softwarePainter(canvas, view);
  return () => {
    if (!context) throw new Error('There is no canvas to draw a GIF on.');
    job.images.supply(run.world);
    painter.paint(run, view, scale, job.font);
    context.setTransform(scale, 0, 0, scale, -view.x * scale, -view.y * scale);
    if (run.setting?.floor === 'pixels') paintTiles(context, run.setting);
    return context.getImageData(0, 0, canvas.width, canvas.height);
  };
}

function* seeking(run: Run, ticks: number): Generator<undefined> {
  while (!run.seek(ticks, performance.now() + SLICE_MILLISECONDS)) yield;
}

/** It yields often, with how far it has come when it knows. */
function* filming(
  run: Run,
  [first, until]: [number, number],
  job: FilmJob,
): Generator<number | undefined, Blob | string> {
  yield* seeking(run, first - 1);
  job.images.supply(run.world);
  const survey = yield* surveying(run, until);
  const last = run.ticks;
  if (last < first) return 'Nothing is drawn, so there is nothing to make a GIF of.';
  const rests = run.ended;
  const view = frameOf(run, survey);
  const shoot = cameraFor(run, view, job);

  const swatches = new Swatches(PALETTE_FRAMES);
  const sampled = Array.from(
    { length: PALETTE_FRAMES },
    (_, index) => first + (index / PALETTE_FRAMES) ** 1.5 * (last - first),
  );
  for (const [index, ticks] of sampled.entries()) {
    yield* seeking(run, Math.round(ticks));
    swatches.add(shoot());
    yield (0.2 * index) / PALETTE_FRAMES;
  }

  const writer = new GifWriter(sizeAt(view, scaleOf(view)), swatches, view.space === 'pixels');
  yield* seeking(run, first);
  for (let more = true; more;) {
    const frame = shoot();
    let seconds = 0;
    while (seconds < SHORTEST_FRAME_SECONDS && more) {
      seconds += run.secondsToNextTick / job.speed;
      more = run.ticks < last && run.step();
    }
    writer.add(frame, Math.max(seconds, SHORTEST_FRAME_SECONDS) + (!more && rests ? REST_SECONDS : 0));
    yield 0.2 + (0.8 * (run.ticks - first)) / (last - first + 1);
  }
  return writer.finish();
}

/** Gives the GIF, or why there is none. */
export async function film(original: Run, job: FilmJob): Promise<Blob | string> {
  const run = original.copy();
  try {
    const steps = filming(run, ticksToFilm(run.setting ? run : original), job);
    for (let done = 0; !job.signal.aborted;) {
      const deadline = performance.now() + SLICE_MILLISECONDS;
      while (performance.now() < deadline) {
        const step = steps.next();
        if (step.done) return step.value;
        done = step.value ?? done;
      }
      job.onProgress(done);
      await new Promise((resolve) => setTimeout(resolve));
    }
    return 'The GIF was cancelled.';
  } finally {
    run.dispose();
  }
}
