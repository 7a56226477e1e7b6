// Snapshots along a run, spaced by what the ticks between them cost. A cheap run needs none but its start.

import { MoteError, type Snapshot, type World } from 'mote-particles';

const MOST_CHECKPOINTS = 6;
const FIRST_SPACING_MILLISECONDS = 100;

export class Checkpoints {
  private kept: { ticks: number; snapshot: Snapshot }[];
  private spacing = FIRST_SPACING_MILLISECONDS;
  private spent = 0;

  /** The world is at the run's start. */
  constructor(private readonly world: World) {
    this.kept = [{ ticks: 0, snapshot: world.takeSnapshot() }];
  }

  /** Call it after each tick, with what that took. */
  pass(ticks: number, milliseconds: number): void {
    if (ticks <= this.kept[this.kept.length - 1].ticks) return;
    this.spent += milliseconds;
    if (this.spent < this.spacing) return;
    this.spent = 0;
    if (this.kept.length === MOST_CHECKPOINTS) {
      this.keep((_, index) => index % 2 === 0);
      this.spacing *= 2;
    }
    try {
      this.kept.push({ ticks, snapshot: this.world.takeSnapshot() });
    } catch (error) {
      if (!(error instanceof MoteError)) throw error;
      this.spacing = Infinity; // Out of memory, which only makes going back slower.
    }
  }

  /** Restores the last that is not past `ticks`, and gives its tick. */
  restore(ticks: number): number {
    const checkpoint = this.kept.findLast((kept) => kept.ticks <= ticks) ?? this.kept[0];
    checkpoint.snapshot.restore();
    return checkpoint.ticks;
  }

  forgetAfter(ticks: number): void {
    this.keep((kept) => kept <= ticks);
  }

  dispose(): void {
    this.keep(() => false);
  }

  private keep(wanted: (ticks: number, index: number) => boolean): void {
    this.kept = this.kept.filter(({ ticks, snapshot }, index) => {
      if (wanted(ticks, index)) return true;
      snapshot.dispose();
      return false;
    });
  }
}
