// Cells in an xterm.js terminal, as escape codes in true colour.
import type { CellBuffer } from './cell_buffer.js';
import { Changes } from './render/changes.js';

/** What is used of a `Terminal`. */
export interface XtermTerminal {
  readonly cols: number;
  readonly rows: number;
  write(data: Uint8Array, done?: () => void): void;
}

const ESCAPE = 0x1b;
/** A move, two colours and a glyph. */
const MOST_BYTES_A_CELL = 64;

/** What would not take just one column, or would be taken as a command. */
const UNFIT =
  /[\p{C}\p{M}\p{Zl}\p{Zp}\p{Emoji_Presentation}\u1100-\u11ff\u2e80-\ua4cf\uac00-\ud7ff\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{20000}-\u{3ffff}]/u;

export class XtermRenderer {
  readonly #terminal: XtermTerminal;
  readonly #changes = new Changes();
  readonly #encoded = new Map<number, Uint8Array>();
  #out = new Uint8Array(0);
  #length = 0;
  #columns = 0;
  #rows = 0;
  /** The terminal reads what it is given later, so only one frame is under way, and only the newest waits. */
  #writing = false;
  #waiting: CellBuffer | undefined;

  constructor(terminal: XtermTerminal) {
    this.#terminal = terminal;
  }

  /** Writes the cells that have changed, from the top left. The cursor and its colours stay as they were. */
  render(buffer: CellBuffer): void {
    if (this.#writing) {
      this.#waiting = buffer;
      return;
    }
    const { cols, rows } = this.#terminal;
    this.#changes.follow(buffer);
    if (cols !== this.#columns || rows !== this.#rows) this.invalidate();
    this.#columns = cols;
    this.#rows = rows;
    if (!this.#encode(buffer, Math.min(cols, buffer.width), Math.min(rows, buffer.height))) return;
    this.#writing = true;
    this.#terminal.write(this.#out.subarray(0, this.#length), this.#onWritten);
  }

  /** The next frame is written whole. Call this when something else has written to the terminal. */
  invalidate(): void {
    this.#changes.forget();
  }

  readonly #onWritten = (): void => {
    const waiting = this.#waiting;
    this.#writing = false;
    this.#waiting = undefined;
    if (waiting) this.render(waiting);
  };

  /** False if nothing has changed. */
  #encode(buffer: CellBuffer, width: number, height: number): boolean {
    const room = (width * height + 1) * MOST_BYTES_A_CELL;
    if (this.#out.length < room) this.#out = new Uint8Array(room);
    const { words } = this.#changes;
    this.#length = 0;
    this.#command('7');
    this.#command('[0m');
    let last = -1;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const cell = y * buffer.width + x;
        if (!this.#changes.take(cell)) continue;
        if (x === 0 || last !== cell - 1) this.#moveTo(x, y);
        if (last < 0 || words[3 * cell + 1] !== words[3 * last + 1]) this.#color('[38;2', buffer.bytes, 12 * cell + 4);
        if (last < 0 || words[3 * cell + 2] !== words[3 * last + 2]) this.#color('[48;2', buffer.bytes, 12 * cell + 8);
        this.#glyph(words[3 * cell]);
        last = cell;
      }
    }
    this.#command('8');
    return last >= 0;
  }

  #moveTo(x: number, y: number): void {
    this.#command('[');
    this.#number(y + 1);
    this.#ascii(';');
    this.#number(x + 1);
    this.#ascii('H');
  }

  /** One that is wholly transparent is the terminal's own. */
  #color(start: '[38;2' | '[48;2', bytes: Uint8Array, at: number): void {
    if (bytes[at + 3] === 0) return this.#command(start === '[38;2' ? '[39m' : '[49m');
    this.#command(start);
    for (let i = 0; i < 3; i++) {
      this.#ascii(';');
      this.#number(bytes[at + i]);
    }
    this.#ascii('m');
  }

  #glyph(glyph: number): void {
    let bytes = this.#encoded.get(glyph);
    if (!bytes) {
      const text = glyph > 0 && glyph <= 0x10ffff ? String.fromCodePoint(glyph) : ' ';
      bytes = new TextEncoder().encode(UNFIT.test(text) ? '*' : text);
      this.#encoded.set(glyph, bytes);
    }
    for (let i = 0; i < bytes.length; i++) this.#out[this.#length++] = bytes[i];
  }

  #command(text: string): void {
    this.#out[this.#length++] = ESCAPE;
    this.#ascii(text);
  }

  #ascii(text: string): void {
    for (let i = 0; i < text.length; i++) this.#out[this.#length++] = text.charCodeAt(i);
  }

  #number(number: number): void {
    if (number >= 10) this.#number(Math.floor(number / 10));
    this.#out[this.#length++] = 0x30 + (number % 10);
  }
}
