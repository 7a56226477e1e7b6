// One library effect, framed for a card of the gallery and played over and over.

import type { Mote, World } from 'mote-particles';

import { defaultScene } from '../scene.ts';
import { settingOf } from '../setting.ts';
import { clamp, seamless, type View } from '../view.ts';
import { EffectRun, type Room, type Take } from './effect_run.ts';
import { around, litRect, survey, type Survey } from './framing.ts';
import { describeEffect } from './mote.ts';
import { softwarePainter, type Painter, type SharedGpu } from './painter.ts';
import { loadedInto } from './programme.ts';

const ROOM: Room = { particles: 1 << 12, emitters: 1 << 9 };
const WARM_UP_SECONDS = 2;
const MOST_SECONDS = 8;
/** Text is left for long enough to be read. */
const REST_SECONDS = { cells: 0.2, pixels: 0.2, text: 0.7 };
/** In the canvas's pixels. A cell is painted only when it changes, and a pixel without WebGL2 for every frame. */
const MOST_WIDTH = { cells: 480, gpu: 1024, software: 200 };

/** A frame of cells that is no wider would show only scraps of the hall's pillars. */
const MOST_WIDTH_WITHOUT_WALLS = 24;
const TEXT_FRAME = { width: 35, height: 13 };

/** The tightest frame of 4 by 3 that holds what matters. Of weather, which is everywhere, a part is enough. */
function frameOf({ view, setting }: EffectRun, surveyed: Survey): View {
  if (setting.floor === 'text') return around(view, TEXT_FRAME, view);
  const inCells = setting.floor === 'cells';
  const lit = litRect(surveyed, view, inCells ? 0.02 : 0.012);
  const isWeather = lit.width > 0.85 * view.width && lit.height > 0.75 * view.height;
  const needed = isWeather && inCells ? 22 : Math.max(lit.width, (lit.height * 4) / 3);
  const width = inCells
    ? clamp(4 * Math.ceil((needed + 1) / 4), 12, 36)
    : clamp(4 * Math.round((needed * 1.15) / 4), 64, (view.height * 4) / 3);
  return around(lit, { width, height: (width * 3) / 4 }, view);
}

/** Takes the walls away, unless the effect would then look different at that tick, as one that bounces does. */
function dropIdleWalls(run: EffectRun, take: Take, ticks: number): void {
  run.seek(ticks);
  const withWalls = run.world.hash();
  run.retake({ ...take, setting: { ...take.setting, walls: new Uint8Array(take.setting.walls.length) } });
  run.seek(ticks);
  if (run.world.hash() !== withWalls) run.retake(take);
}

export class Thumbnail {
  private readonly run: EffectRun;
  private readonly view: View;
  private readonly painter: Painter;
  private readonly way: keyof typeof MOST_WIDTH;
  private readonly fullest: number;
  private readonly last: number;
  private secondsOwed = 0;
  private painted = '';

  constructor(mote: Mote, name: string, canvas: OffscreenCanvas, gpu: SharedGpu) {
    const makeWorld = (room: Room): World =>
      loadedInto(mote.createWorld({ ...room, instances: 4, events: 64, areaCells: 1024 }), (world) =>
        world.loadLibrary([name]),
      );
    const world = makeWorld(ROOM);
    const [effect] = world.effects().flatMap((found) => (found.name === name ? [describeEffect(world, found)] : []));
    const take = { setting: settingOf(defaultScene(), effect), seed: 0, parameters: {} };
    const run = new EffectRun(effect, world, ROOM, makeWorld, take);
    if (effect.looping) run.seek(WARM_UP_SECONDS * run.tickRate);
    const surveyed = survey(run, (effect.looping ? WARM_UP_SECONDS + 3 : MOST_SECONDS) * run.tickRate);
    this.run = run;
    this.view = frameOf(run, surveyed);
    if (take.setting.floor === 'cells' && this.view.width <= MOST_WIDTH_WITHOUT_WALLS)
      dropIdleWalls(run, take, surveyed.fullest);
    const quick = effect.space === 'pixels' ? gpu.painterFor(canvas) : undefined;
    this.painter = quick ?? softwarePainter(canvas, this.view);
    this.way = effect.space === 'cells' ? 'cells' : quick ? 'gpu' : 'software';
    this.fullest = surveyed.fullest;
    this.last = effect.looping ? Infinity : surveyed.last;
    this.pose();
  }

  /** Goes to its fullest moment. */
  pose(): void {
    this.run.seek(this.fullest);
    this.secondsOwed = 0;
  }

  advance(seconds: number): void {
    const { run } = this;
    for (
      this.secondsOwed += seconds;
      this.secondsOwed >= run.secondsToNextTick;
      this.secondsOwed -= run.secondsToNextTick
    ) {
      if (run.ticks < this.last && run.step()) continue;
      if (this.secondsOwed < REST_SECONDS[run.setting.floor]) return;
      run.seek(1);
      this.secondsOwed = run.secondsToNextTick;
    }
  }

  /** Draws nothing if the canvas shows this already. */
  paint(width: number): void {
    const { run, view } = this;
    const exact = Math.min(width, MOST_WIDTH[this.way]) / view.width;
    const scale = { cells: Math.max(6, Math.ceil(exact)), gpu: exact, software: seamless(exact) }[this.way];
    const wanted = `${run.ticks} ${scale}`;
    if (wanted !== this.painted) this.painter.paint(run, view, scale, 'unicode');
    this.painted = wanted;
  }

  dispose(): void {
    this.run.dispose();
  }
}
