import { MoteError, type Instance, type Snapshot, type World } from 'mote-particles';

import { FLOORS } from '../scene.ts';
import { floorOf, type Setting } from '../setting.ts';
import type { EffectInfo, Parameters, Point } from '../types.ts';
import { viewOf, type View } from '../view.ts';
import { Checkpoints } from './checkpoints.ts';
import { hexOf, parametersFor } from './mote.ts';
import { Run } from './run.ts';

export interface Room {
  particles: number;
  emitters: number;
}
export const USUAL_ROOM: Room = { particles: 1 << 14, emitters: 1 << 12 };
const MOST_ROOM: Room = { particles: 1 << 19, emitters: 1 << 16 };
const MOST_AREA_CELLS = 1 << 16;
export const AREA_ROOM = MOST_AREA_CELLS + (1 << 14);

export interface Take {
  setting: Setting;
  seed: number;
  parameters: Parameters;
}

/** What the user did to a loop before one of its ticks. */
interface Cue {
  aim?: [Point, Point];
  stop?: boolean;
}

/** The cells of the tiles that are set: among pixels, as many as the limit allows. */
function areaOf({ floor, area }: Setting): Point[] {
  const { columns, unit } = FLOORS[floor];
  const cells: Point[] = [];
  for (let tile = 0; tile < area.length && cells.length < MOST_AREA_CELLS; tile++) {
    for (let within = 0; area[tile] && within < unit * unit; within++) {
      const x = (tile % columns) * unit + (within % unit);
      cells.push({ x, y: Math.floor(tile / columns) * unit + Math.floor(within / unit) });
    }
  }
  return cells;
}

function setWalls(world: World, { floor, walls }: Setting, { width, height }: View): void {
  const { columns, unit } = FLOORS[floor];
  const cells = (x: number, y: number): boolean => walls[Math.floor(y / unit) * columns + Math.floor(x / unit)] !== 0;
  world.setWalls(walls.includes(1) ? { width, height, cells } : undefined);
}

export class EffectRun extends Run {
  readonly view: View;
  readonly tickRate: number;
  declare setting: Setting;

  private bare: Snapshot;
  private checkpoints: Checkpoints | undefined;
  private instance: Instance | undefined;
  private cues = new Map<number, Cue>();
  private mayGrow = true;

  /** `makeWorld` gives one like `world`, with the effect loaded and nothing playing. */
  constructor(
    readonly effect: EffectInfo,
    public world: World,
    public room: Room,
    private readonly makeWorld: (room: Room) => World,
    private take: Take,
  ) {
    super();
    this.view = viewOf(floorOf(effect));
    this.tickRate = effect.tickRate;
    this.bare = world.takeSnapshot();
    this.retake(take);
  }

  get endless(): boolean {
    return this.effect.looping && ![...this.cues.values()].some((cue) => cue.stop);
  }

  /** Starts afresh, forgetting what was done to it. */
  retake(take: Take): void {
    this.take = take;
    this.setting = take.setting;
    this.cues = new Map();
    this.length = this.fault = undefined;
    this.guarded(() => this.start());
  }

  /** A loop follows, as it would in a game. */
  follow(setting: Setting): void {
    this.setting = setting;
    this.cue({ aim: [setting.origin, setting.target] });
  }

  stop(): void {
    if (this.effect.looping && !this.ended) this.cue({ stop: true });
  }

  copy(): Run {
    const take = { ...this.take, setting: this.setting };
    return new EffectRun(this.effect, this.makeWorld(this.room), this.room, this.makeWorld, take);
  }

  /** Where it is aimed at this tick. */
  get aim(): [Point, Point] {
    let aim: [Point, Point] = [this.take.setting.origin, this.take.setting.target];
    for (const [tick, cue] of this.cues) if (tick < this.ticks) aim = cue.aim ?? aim;
    return aim;
  }

  notes(): string[] {
    const { droppedParticles, droppedEmitters } = this.world.counts();
    const full = (dropped: number, name: keyof Room): string[] =>
      dropped > 0 ? [`There is room for ${this.room[name].toLocaleString('en')} ${name}. The rest are dropped.`] : [];
    return [...full(droppedParticles, 'particles'), ...full(droppedEmitters, 'emitters')];
  }

  protected tick(): void {
    const began = performance.now();
    const cue = this.cues.get(this.ticks);
    if (cue?.aim) this.instance?.move(...cue.aim);
    if (cue?.stop) this.instance?.stop();
    this.world.step();
    this.ticks++;
    for (let event; (event = this.world.pollEvent());) {
      if (event.kind !== 'overspent') continue;
      this.fault = {
        message: `The effect was stopped.\nOne tick of \`${event.name}\` is too much work for a browser.`,
      };
    }
    if (this.fault) return;
    const { dropped, nextTick } = this.world.progress();
    if (this.mayGrow && dropped > 0 && this.grow()) return;
    // That is a tick after the instance ends, since particles still show on their last.
    if (nextTick === undefined) this.length = this.ticks;
    this.checkpoints?.pass(this.ticks, performance.now() - began);
  }

  protected rewind(ticks: number): void {
    this.ticks = this.checkpoints?.restore(ticks) ?? 0;
  }

  private cue(cue: Cue): void {
    for (const tick of this.cues.keys()) if (tick > this.ticks) this.cues.delete(tick);
    this.cues.set(this.ticks, { ...this.cues.get(this.ticks), ...cue });
    this.checkpoints?.forgetAfter(this.ticks);
    this.length = undefined;
  }

  private start(): void {
    const { setting, seed, parameters } = this.take;
    this.checkpoints?.dispose();
    this.checkpoints = undefined;
    this.ticks = 0;
    this.bare.restore();
    this.world.setBounds(this.view);
    setWalls(this.world, setting, this.view);
    this.instance = this.world.play(this.effect.name, {
      origin: setting.origin,
      target: setting.target,
      targets: setting.targets,
      area: areaOf(setting),
      text: setting.letters.map(({ x, y, glyph, color }) => ({ x, y, glyph, fg: hexOf(color), bg: 0x000000 })),
      parameters: parametersFor(this.effect, parameters),
      seed,
    });
    this.checkpoints = new Checkpoints(this.world);
  }

  /** Plays up to here again in a larger world, so the result is as if the room had always been there. */
  private grow(): boolean {
    const { droppedParticles, droppedEmitters } = this.world.counts();
    const larger = (name: keyof Room, dropped: number): number =>
      dropped > 0 ? Math.min(3 * (this.room[name] + dropped), MOST_ROOM[name]) : this.room[name];
    const room = { particles: larger('particles', droppedParticles), emitters: larger('emitters', droppedEmitters) };
    this.mayGrow = (room.particles > this.room.particles || room.emitters > this.room.emitters) && this.moveInto(room);
    if (!this.mayGrow) return false;
    const { ticks } = this;
    this.start();
    this.seek(ticks);
    return true;
  }

  private moveInto(room: Room): boolean {
    try {
      const world = this.makeWorld(room);
      this.world.dispose();
      [this.world, this.room, this.bare] = [world, room, world.takeSnapshot()];
      return true;
    } catch (error) {
      if (error instanceof MoteError && error.code === 'out-of-memory') return false;
      throw error;
    }
  }
}
