// Keeps a run at the right tick: in time, or where the user put it.

import type { Scene } from '../scene.ts';
import { settingOf, type Setting } from '../setting.ts';
import type { Parameters } from '../types.ts';
import { clamp } from '../view.ts';
import { EffectRun } from './effect_run.ts';
import { survey } from './framing.ts';
import type { Run } from './run.ts';
import { ScriptRun } from './script_run.ts';

const REST_SECONDS = 0.6;
const MOST_CATCH_UP_SECONDS = 0.1;
/** What is too heavy for real time plays slowly, and the controls still answer. */
const FRAME_MILLISECONDS = 30;
const SECONDS_TO_FILL_LOOP = 4;
/** The scrubber of an endless run grows by this much at a time. */
const SPAN_SECONDS = 10;

function isSame<T>(a: T, b: T): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function sameButForAim(a: Setting, b: Setting): boolean {
  return isSame(a, { ...b, origin: a.origin, target: a.target });
}

export class Playback {
  run: Run | undefined;
  paused = false;
  /** The picture is out of date. */
  stale = true;

  /** The tick that it is on its way to. */
  private goal: number | undefined;
  private secondsOwed = 0;
  private reached = 0;
  /** A guess at the length of a run that was too heavy to measure, so that the scrubber does not jump at each change. */
  private lastLength = 0;
  /** What the run was last given. What is wanted is applied once a frame, however often it changes. */
  private applied: { scene: Scene; parameters: Parameters };

  constructor(
    public scene: Scene,
    public parameters: Parameters = {},
  ) {
    this.applied = { scene, parameters };
  }

  get seeking(): boolean {
    return this.goal !== undefined;
  }

  /** It needs another frame, though nobody asks for anything. */
  get moving(): boolean {
    const { run } = this;
    if (!run) return false;
    return this.seeking || !(this.paused || run.fault || (run.ended && run instanceof ScriptRun));
  }

  /** How many ticks there are to scrub through. */
  get span(): number {
    const { run } = this;
    if (!run || run.fault) return run?.ticks ?? 0;
    const step = SPAN_SECONDS * run.tickRate;
    if (!run.endless && run.length === undefined && this.lastLength > this.reached) return this.lastLength;
    return run.length ?? step * Math.max(1, Math.ceil(this.reached / step));
  }

  /** The run was made from the present scene and parameters. If it is a new version of the last, it keeps its place. */
  adopt(run: Run | undefined, isNewVersion: boolean): void {
    const ticks = isNewVersion ? this.place : undefined;
    if (!isNewVersion) this.lastLength = 0;
    this.run?.dispose();
    this.run = run;
    this.applied = { scene: this.scene, parameters: this.parameters };
    this.goal = undefined;
    if (!run) return;
    if (!this.paused) this.begin(run, run instanceof EffectRun && run.endless ? (ticks ?? 1) : 1);
    else this.begin(run, ticks ?? this.fullestTick(run));
  }

  seek(ticks: number): void {
    this.goal = Math.max(1, ticks);
    this.secondsOwed = 0;
  }

  step(by: number): void {
    this.seek(Math.min(this.place, this.run?.length ?? Infinity) + by);
  }

  /** Forgets the moves, stops and keys of the last showing. */
  restart(): void {
    const { run } = this;
    if (run instanceof ScriptRun) {
      this.run = run.afresh(this.scene.seed);
      run.dispose();
    }
    if (run instanceof EffectRun) this.retake(run);
    if (this.run) this.begin(this.run, 1);
  }

  advance(seconds: number): void {
    this.applyChanges();
    const { run, goal } = this;
    if (!run) return;
    const deadline = performance.now() + FRAME_MILLISECONDS;
    if (goal !== undefined) {
      if (run.seek(goal, deadline)) this.goal = undefined;
      this.stale = true;
    } else if (this.moving) {
      this.secondsOwed += Math.min(seconds, MOST_CATCH_UP_SECONDS) * this.scene.speed;
      if (run.ended) this.rest(run);
      else this.play(run, deadline);
    }
    this.reached = Math.max(this.reached, run.ticks);
    this.lastLength = run.length ?? this.lastLength;
  }

  private get place(): number {
    return this.goal ?? this.run?.ticks ?? 1;
  }

  private play(run: Run, deadline: number): void {
    // Frames do not come evenly, and a tick that is nearly due is better now than paired with the next.
    while (this.secondsOwed >= 0.8 * run.secondsToNextTick && !run.ended && !run.fault) {
      this.secondsOwed -= run.secondsToNextTick;
      run.step();
      this.stale = true;
      if (performance.now() > deadline) {
        this.secondsOwed = 0;
        return;
      }
    }
  }

  private rest(run: Run): void {
    if (this.secondsOwed < REST_SECONDS * this.scene.speed) return;
    if (run instanceof EffectRun && run.effect.looping) this.restart();
    else this.seek(1);
  }

  /** While it plays, a loop is filled only as far as is quick, so that a slider is never kept waiting. */
  private begin(run: Run, ticks: number): void {
    this.reached = 0;
    if (run instanceof EffectRun && !run.endless) run.seek(Infinity, performance.now() + FRAME_MILLISECONDS);
    if (this.paused || !run.endless) return this.seek(ticks);
    run.seek(clamp(ticks, 1, SECONDS_TO_FILL_LOOP * run.tickRate), performance.now() + FRAME_MILLISECONDS);
    this.seek(run.ticks);
  }

  /** For something that starts paused, whose first tick would show next to nothing. */
  private fullestTick(run: Run): number {
    if (!(run instanceof EffectRun)) return 1;
    return run.endless
      ? (SECONDS_TO_FILL_LOOP / 2) * run.tickRate
      : survey(run, SECONDS_TO_FILL_LOOP * run.tickRate).fullest;
  }

  private retake(run: EffectRun): void {
    run.retake({ setting: settingOf(this.scene, run.effect), seed: this.scene.seed, parameters: this.parameters });
  }

  private applyChanges(): void {
    const { run, scene, parameters, applied } = this;
    if (scene === applied.scene && parameters === applied.parameters) return;
    this.applied = { scene, parameters };
    this.stale = true;
    const reseeded = scene.seed !== applied.scene.seed;
    if (run instanceof ScriptRun && reseeded) this.restart();
    if (!(run instanceof EffectRun)) return;

    const setting = settingOf(scene, run.effect);
    if (!reseeded && isSame(parameters, applied.parameters) && sameButForAim(setting, run.setting)) {
      if (isSame(setting, run.setting)) return;
      if (run.endless && !this.paused && !run.fault) return run.follow(setting);
    }
    // Played again up to the same tick, it shows at once what the change does.
    const ticks = this.paused || !(run.ended || (reseeded && !run.endless)) ? this.place : 1;
    this.retake(run);
    this.begin(run, ticks);
  }
}
