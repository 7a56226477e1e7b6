// The worker's side of the stage: it obeys the page, and draws a frame only when there is a new one to be seen.

import type { Mote } from 'mote-particles';

import type { Command, Programme, Report, Status } from '../protocol.ts';
import { defaultScene } from '../scene.ts';
import type { LoadResult, Parameters } from '../types.ts';
import { scaleToFit, type Size } from '../view.ts';
import { EffectRun, USUAL_ROOM } from './effect_run.ts';
import { faultOf } from './faults.ts';
import { film } from './film.ts';
import { Images } from './images.ts';
import { CellPainter, PixelPainter } from './painter.ts';
import { Playback } from './playback.ts';
import { open } from './programme.ts';
import { RecordingRun } from './recording_run.ts';
import type { Run } from './run.ts';
import { ScriptRun } from './script_run.ts';

/** Without WebGL2 each pixel costs, so the browser enlarges a smaller picture. */
const MOST_SOFTWARE_SCALE = 1;

export class Theatre {
  private readonly playback = new Playback(defaultScene());
  private images = new Images();
  private canvases: { cells: OffscreenCanvas; pixels: OffscreenCanvas } | undefined;
  private cells: CellPainter | undefined;
  private pixels: PixelPainter | undefined;
  private room: Size = { width: 1, height: 1 };
  private visible = false;
  /** Names what plays, to tell a new version of it from something else. */
  private title = '';
  private frameAsked = false;
  private lastFrame: number | undefined;
  private filming: AbortController | undefined;

  constructor(
    private readonly mote: Mote,
    private readonly report: (report: Report) => void,
  ) {}

  get busy(): boolean {
    return this.frameAsked || this.filming !== undefined;
  }

  async obey(command: Command): Promise<void> {
    if (command.type === 'load')
      this.report({ type: 'loaded', result: await this.load(command.programme, command.parameters) });
    else this.perform(command);
    if (command.type !== 'input') this.playback.stale = true;
    this.askForFrame();
  }

  private perform(command: Command): void {
    const { playback } = this;
    const { run } = playback;
    switch (command.type) {
      case 'canvases':
        this.canvases = command;
        command.pixels.addEventListener(
          'webglcontextrestored',
          () => void this.obey({ type: 'room', room: this.room }),
        );
        break;
      case 'room':
        this.room = command.room;
        break;
      case 'visible':
        this.visible = command.visible;
        break;
      case 'clear':
        this.title = '';
        playback.adopt(undefined, false);
        break;
      case 'scene':
        playback.scene = command.scene;
        break;
      case 'parameters':
        playback.parameters = command.parameters;
        break;
      case 'pause':
        playback.paused = command.paused;
        break;
      case 'seek':
        return playback.seek(command.ticks);
      case 'step':
        return playback.step(command.by);
      case 'restart':
        return playback.restart();
      case 'stop':
        return run instanceof EffectRun ? run.stop() : undefined;
      case 'input':
        return run instanceof ScriptRun ? run.feed(command.input, !playback.paused) : undefined;
      case 'film':
        return void this.film().catch(reportError);
      case 'cancel film':
        return this.filming?.abort();
    }
  }

  private async load(programme: Programme, parameters: Parameters): Promise<LoadResult> {
    const { playback } = this;
    const images = await this.images.renewed(programme.files);
    playback.parameters = parameters;
    try {
      const room = playback.run instanceof EffectRun ? playback.run.room : USUAL_ROOM;
      const { loaded, run } = open(this.mote, programme, playback.scene, parameters, room);
      const title = `${loaded.kind} ${loaded.effect?.name ?? ''}`;
      playback.adopt(run, title === this.title && loaded.kind !== 'recording');
      [this.title, this.images] = [title, images];
      return { ok: true, loaded };
    } catch (error) {
      const { message } = faultOf(error);
      return {
        ok: false,
        message: programme.kind === 'recording' ? `${programme.name} cannot be replayed. ${message}` : message,
      };
    }
  }

  private async film(): Promise<void> {
    const { run, scene } = this.playback;
    if (!run)
      return this.report({ type: 'filmed', result: 'Nothing is playing, so there is nothing to make a GIF of.' });
    this.filming = new AbortController();
    const onProgress = (done: number): void => this.report({ type: 'filming', done });
    const job = { font: scene.font, speed: scene.speed, images: this.images, signal: this.filming.signal, onProgress };
    const result = await film(run, job).catch((error: unknown) => faultOf(error).message);
    this.filming = undefined;
    this.report({ type: 'filmed', result });
  }

  private askForFrame(): void {
    const { playback } = this;
    const wanted = this.visible && playback.run !== undefined && (playback.stale || playback.moving);
    if (!wanted) this.lastFrame = undefined;
    if (!wanted || this.frameAsked) return;
    this.frameAsked = true;
    requestAnimationFrame((now) => this.frame(now));
  }

  private frame(now: number): void {
    const { playback } = this;
    this.frameAsked = false;
    if (this.visible) {
      playback.advance((now - (this.lastFrame ?? now)) / 1000);
      this.lastFrame = now;
      if (playback.stale && playback.run) this.present(playback.run);
      playback.stale = false;
    }
    this.askForFrame();
  }

  private present(run: Run): void {
    const notes = [...this.images.supply(run.world), ...run.notes()];
    if (!this.playback.seeking) {
      run.drawCost.time(() => this.paint(run));
      if (run.world.lastDrawing().leftOut > 0) notes.push('This frame is too much to draw, and part is left out.');
    }
    this.report({ type: 'status', status: this.status(run, notes) });
    const lines = run instanceof ScriptRun ? run.printout.news() : undefined;
    if (lines) this.report({ type: 'printed', lines });
  }

  private paint(run: Run): void {
    if (!this.canvases) return;
    const { view } = run;
    const { font } = this.playback.scene;
    const scale = scaleToFit(view, this.room);
    if (view.space === 'cells')
      return (this.cells ??= new CellPainter(this.canvases.cells)).paint(run, view, scale, font);
    this.pixels ??= new PixelPainter(this.canvases.pixels, true);
    this.pixels.paint(run, view, this.pixels.software ? Math.min(scale, MOST_SOFTWARE_SCALE) : scale, font);
  }

  private status(run: Run, notes: string[]): Status {
    const { span, seeking, moving } = this.playback;
    const { view, ticks, endless, fault } = run;
    const { particles, emitters } = run.world.counts();
    return {
      view,
      ticks,
      span,
      endless,
      seeking,
      particles,
      emitters,
      notes,
      fault,
      tickMilliseconds: run.tickCost.milliseconds,
      drawMilliseconds: run.drawCost.milliseconds,
      hash: moving ? undefined : run.world.hash().toString(16).padStart(16, '0'),
      software: view.space === 'pixels' && this.pixels?.software === true,
      verified: run instanceof RecordingRun && run.verified,
    };
  }
}
