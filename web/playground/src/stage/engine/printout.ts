const MOST_LINES = 200;
const MOST_CHARACTERS = 500;

/** The last lines that a script printed, each with its tick, so that going back takes them back. */
export class Printout {
  private lines: { ticks: number; text: string }[] = [];
  private changed = true;

  add(ticks: number, text: string): void {
    if (this.lines.push({ ticks, text: text.slice(0, MOST_CHARACTERS) }) > MOST_LINES) this.lines.shift();
    this.changed = true;
  }

  forgetAfter(ticks: number): void {
    this.lines = this.lines.filter((line) => line.ticks <= ticks);
    this.changed = true;
  }

  /** All of them, if they have changed since this was last called. */
  news(): string[] | undefined {
    if (!this.changed) return undefined;
    this.changed = false;
    return this.lines.map((line) => line.text);
  }
}
