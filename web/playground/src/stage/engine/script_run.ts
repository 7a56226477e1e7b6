import type { Input, World } from 'mote-particles';

import type { ScriptInput } from '../protocol.ts';
import { SCRIPT_VIEW } from '../view.ts';
import { Checkpoints } from './checkpoints.ts';
import { Printout } from './printout.ts';
import { Run, secondsToNextTick } from './run.ts';

export interface ScriptSource {
  /** With all that the script needs, but not the script. */
  makeWorld(seed: number, print: (line: string) => void): World;
  start(world: World): void;
}

export class ScriptRun extends Run {
  readonly view = SCRIPT_VIEW;
  readonly tickRate = 60;
  readonly world: World;
  readonly printout = new Printout();

  private checkpoints: Checkpoints | undefined;
  /** What the user did before each tick, and the furthest that it has played. */
  private inputs = new Map<number, Input[]>();
  private reached = 0;

  constructor(
    private readonly source: ScriptSource,
    private readonly seed: number,
  ) {
    super();
    this.world = source.makeWorld(seed, (line) => this.printout.add(this.ticks, line));
    this.guarded(() => {
      this.world.setBounds(this.view);
      this.world.sendInput({ type: 'screen', width: this.view.width, height: this.view.height });
      source.start(this.world);
      this.checkpoints = new Checkpoints(this.world);
      this.noticeEnd();
    });
  }

  get endless(): boolean {
    return this.length === undefined && !this.fault;
  }

  override get secondsToNextTick(): number {
    return secondsToNextTick(this.world, 1 / this.tickRate);
  }

  afresh(seed: number): ScriptRun {
    return new ScriptRun(this.source, seed);
  }

  copy(): Run {
    const copy = this.afresh(this.seed);
    copy.inputs = structuredClone(this.inputs);
    return copy;
  }

  /** After going back, it plays again with the same input, until a press takes over from there. */
  feed(given: ScriptInput, playing: boolean): void {
    const input = this.translate(given);
    if (!input) return;
    const presses = 'down' in input && input.down;
    if (this.ticks < this.reached && presses) {
      if (!playing) return;
      this.forgetFuture();
    }
    const inputs = this.inputs.get(this.reached) ?? [];
    if (input.type === 'mouse' && inputs.at(-1)?.type === 'mouse') inputs.pop();
    this.inputs.set(this.reached, [...inputs, input]);
  }

  notes(): string[] {
    const { droppedDrawCalls, droppedParticles } = this.world.counts();
    const dropped = (count: number, what: string): string[] =>
      count > 0 ? [`${count.toLocaleString('en')} ${what} found no room, and were dropped.`] : [];
    return [...dropped(droppedDrawCalls, 'draw calls'), ...dropped(droppedParticles, 'particles')];
  }

  protected tick(): void {
    const began = performance.now();
    for (const input of this.inputs.get(this.ticks) ?? []) this.world.sendInput(input);
    this.reached = Math.max(this.reached, ++this.ticks);
    this.world.step();
    while (this.world.pollEvent());
    this.noticeEnd();
    this.checkpoints?.pass(this.ticks, performance.now() - began);
  }

  protected rewind(ticks: number): void {
    this.ticks = this.checkpoints?.restore(ticks) ?? 0;
    this.printout.forgetAfter(this.ticks);
  }

  private noticeEnd(): void {
    if (this.world.progress().nextTick === undefined) this.length = this.ticks;
  }

  /** Whatever was held then is let go, and the pointer is where it is now. */
  private forgetFuture(): void {
    const pointer = [...this.inputs.values()].flat().findLast((input) => input.type === 'mouse');
    for (const tick of this.inputs.keys()) if (tick >= this.ticks) this.inputs.delete(tick);
    const releases = [0, 1, 2].map((button): Input => ({ type: 'mouse-button', button, down: false }));
    releases.push({ type: 'focus', focused: false }, { type: 'focus', focused: true });
    this.inputs.set(this.ticks, pointer ? [...releases, pointer] : releases);
    this.checkpoints?.forgetAfter(this.ticks);
    this.reached = this.ticks;
    this.length = undefined;
  }

  private translate(input: ScriptInput): Input | undefined {
    switch (input.kind) {
      case 'key': {
        const key = this.world.mote.keyNumber(input.name);
        return key === undefined ? undefined : { type: 'key', key, down: input.down };
      }
      case 'button':
        return { type: 'mouse-button', button: input.button, down: input.down };
      case 'mouse':
        return { type: 'mouse', x: input.x, y: input.y };
      case 'focus':
        return { type: 'focus', focused: input.down };
    }
  }
}
