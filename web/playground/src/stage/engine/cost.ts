const REMEMBERED = 16;

/** What something has taken lately, in milliseconds. */
export class Cost {
  milliseconds: number | undefined;
  private count = 0;

  /** The first time also compiles code and draws glyphs, so it does not count. */
  time(action: () => void): void {
    const began = performance.now();
    action();
    const weight = Math.min(this.count++, REMEMBERED);
    const mean = this.milliseconds ?? 0;
    if (weight > 0) this.milliseconds = mean + (performance.now() - began - mean) / weight;
  }
}
