import type { CellBuffer } from '../cell_buffer.js';

/** What a screen was last given, so that only the cells that differ are drawn again. */
export class Changes {
  #shown = new Int32Array(0);
  #width = 0;
  #buffer: CellBuffer | undefined;
  /** Three for each cell of the buffer: its code point, `fg` and `bg`. */
  words = new Int32Array(0);

  /** Before each frame. */
  follow(buffer: CellBuffer): void {
    if (buffer === this.#buffer) return;
    this.#buffer = buffer;
    this.words = new Int32Array(buffer.bytes.buffer);
    if (this.#shown.length === this.words.length && this.#width === buffer.width) return;
    this.#shown = new Int32Array(this.words.length).fill(-1);
    this.#width = buffer.width;
  }

  /** True if the cell has changed. It then counts as shown. */
  take(cell: number): boolean {
    const words = this.words;
    const shown = this.#shown;
    const at = 3 * cell;
    if (shown[at] === words[at] && shown[at + 1] === words[at + 1] && shown[at + 2] === words[at + 2]) return false;
    for (let i = at; i < at + 3; i++) shown[i] = words[i];
    return true;
  }

  forget(): void {
    this.#shown.fill(-1);
  }
}
