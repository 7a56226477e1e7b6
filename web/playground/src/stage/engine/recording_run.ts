import type { Mote, World } from 'mote-particles';

import { clamp, SCRIPT_VIEW, type View } from '../view.ts';
import { sentence } from './faults.ts';
import { Run, secondsToNextTick } from './run.ts';

const TICKS_FOR_PACE = 16;
const MOST_SURVEY_MILLISECONDS = 1500;
const MOST_SIDE = { cells: 400, pixels: 8192 };

/** A recording does not say how it was shown, so its start is played to see. */
function survey(world: World): { space: View['space']; tickRate: number } {
  const deadline = performance.now() + MOST_SURVEY_MILLISECONDS;
  let space: View['space'] | undefined;
  let shortestTick = 1;
  for (let tick = 0; (tick < TICKS_FOR_PACE || !space) && performance.now() < deadline; tick++) {
    const before = world.progress().seconds;
    if (!world.step()) break;
    shortestTick = Math.min(shortestTick, world.progress().seconds - before);
    const { inCells, inPixels } = world.digest();
    if (world.drawCalls().length > 0) space = 'pixels';
    if (inCells || inPixels) space ??= inPixels ? 'pixels' : 'cells';
  }
  return { space: space ?? 'cells', tickRate: Math.round(1 / Math.max(shortestTick, 0.001)) };
}

function viewOfMap(world: World, space: View['space']): View {
  const { bounds, walls, sight } = world.map();
  const unbounded = space === 'pixels' ? SCRIPT_VIEW : (walls ?? sight ?? { width: 80, height: 24 });
  const rect = bounds.width > 0 && bounds.height > 0 ? bounds : { ...unbounded, x: 0, y: 0 };
  const side = (length: number): number => clamp(length, 1, MOST_SIDE[space]);
  return { space, x: rect.x, y: rect.y, width: side(rect.width), height: side(rect.height), tallness: 1 };
}

export class RecordingRun extends Run {
  readonly view: View;
  readonly tickRate: number;
  readonly endless = false;
  readonly world: World;
  /** It has played to its end, and each hash on the way was the one that was recorded. */
  verified = false;

  /** It throws if the recording cannot be opened. */
  constructor(
    private readonly mote: Mote,
    private readonly bytes: Uint8Array,
  ) {
    super();
    this.world = mote.createWorld();
    try {
      this.world.replay(bytes);
      this.length = this.world.counts().replayTicks;
      const { space, tickRate } = survey(this.world);
      this.tickRate = tickRate;
      this.view = viewOfMap(this.world, space);
      this.world.seek(0);
    } catch (error) {
      this.world.dispose();
      throw error;
    }
  }

  override get secondsToNextTick(): number {
    return secondsToNextTick(this.world, 1 / this.tickRate);
  }

  copy(): Run {
    return new RecordingRun(this.mote, this.bytes);
  }

  notes(): string[] {
    const notice = this.world.replayNotice();
    const cut = Math.max(this.view.width, this.view.height) === MOST_SIDE[this.view.space];
    return [...(notice ? [sentence(notice)] : []), ...(cut ? ['The map is large, and only its top left shows.'] : [])];
  }

  protected tick(): void {
    if (!this.world.step()) this.length = this.ticks;
    else this.ticks++;
    // The last hash follows the last tick.
    if (this.ended) this.verified = !this.world.step() && !this.world.replayNotice();
    while (this.world.pollEvent());
  }

  protected rewind(ticks: number): void {
    this.world.seek(ticks);
    this.ticks = this.world.counts().ticks;
  }
}
