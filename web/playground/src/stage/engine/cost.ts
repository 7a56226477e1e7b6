const REMEMBERED = 16;

/** What something has taken lately, in milliseconds. */
export class Cost {
  milliseconds = 0;
  private count = 0;

  /** The first time also compiles code and draws glyphs, so it counts only until there is a second. */
  time(action: () => void): void {
    const began = performance.now();
    action();
    const weight = Math.min(Math.max(this.count++, 1), REMEMBERED);
    this.milliseconds += (performance.now() - began - this.milliseconds) / weight;
  }
}
