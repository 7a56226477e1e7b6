// Effects over a rot.js Display. The game goes on drawing to it as it always has.
import type { CellBuffer } from './cell_buffer.js';
import { NO_OPTIONS } from './native/checks.js';
import type { CellOptions, Rgba } from './types.js';
import type { World } from './world.js';

type Glyph = string | string[] | null;
type Entry = [x: number, y: number, glyph: Glyph, fg: string, bg: string];

/** What is used of a `ROT.Display`. */
export interface RotDisplay {
  _data: Record<string, Entry>;
  getOptions(): { width: number; height: number; layout: string; fg: string; bg: string; tileMap: object };
  draw(x: number, y: number, glyph: Glyph, fg: string | null, bg: string | null): void;
}

export interface RotOptions extends Omit<CellOptions, 'lowestLayer' | 'highestLayer'> {
  /** Says where on the display an actor stands. Layers below 0, such as stains, then go under its glyph. */
  isActor?: (x: number, y: number) => boolean;
}

/** A cell that an effect has taken over. */
interface Cover {
  /** The game's, to be put back. */
  under: Entry;
  /** The display's own array, and a copy of it, by which we see that the game has drawn there since. */
  entry: Entry;
  drawn: Entry;
  words: [glyph: number, fg: number, bg: number];
}

const BLACK: Rgba = [0, 0, 0, 255];
const MOST_COLORS = 4096;

function cssOf(bytes: Uint8Array, at: number): string {
  const rgb = `${bytes[at]},${bytes[at + 1]},${bytes[at + 2]}`;
  return bytes[at + 3] === 255 ? `rgb(${rgb})` : `rgba(${rgb},${(bytes[at + 3] / 255).toFixed(3)})`;
}

/** The display's cells, for as long as its size stays the same. */
class Screen {
  readonly keys: string[];
  readonly covers: (Cover | undefined)[];
  /** The buffer's, and those that it had before the effects. */
  readonly words: Int32Array;
  readonly base: Int32Array;

  constructor(readonly buffer: CellBuffer) {
    const { width, height } = buffer;
    this.keys = Array.from({ length: width * height }, (_, i) => `${i % width},${Math.floor(i / width)}`);
    this.covers = this.keys.map(() => undefined);
    this.words = new Int32Array(buffer.bytes.buffer);
    this.base = new Int32Array(this.words.length);
  }
}

export class RotRenderer {
  readonly #display: RotDisplay;
  readonly #colors = new Map<string, Rgba>();
  readonly #pass: CellOptions = {};
  #screen: Screen | undefined;

  constructor(display: RotDisplay) {
    this.#display = display;
  }

  /** Blends the effects over what the game has drawn, and puts back the cells that they have left. */
  render(world: World, options: RotOptions = NO_OPTIONS): void {
    const screen = this.#fit(world);
    const { buffer, words, base } = screen;
    for (let cell = 0; cell < screen.keys.length; cell++) this.#read(world, screen, cell);
    base.set(words);

    const { isActor } = options;
    if (isActor) {
      this.#draw(world, buffer, options, undefined, -1);
      for (let cell = 0; cell < screen.keys.length; cell++) {
        const at = 3 * cell;
        const hidden = words[at] !== base[at] || words[at + 1] !== base[at + 1];
        if (!hidden || !isActor(cell % buffer.width, Math.floor(cell / buffer.width))) continue;
        words[at] = base[at];
        words[at + 1] = base[at + 1];
      }
    }
    this.#draw(world, buffer, options, isActor ? 0 : undefined, undefined);
    for (let cell = 0; cell < screen.keys.length; cell++) this.#show(screen, cell);
  }

  /** Puts back all that the game drew. */
  clear(): void {
    const screen = this.#screen;
    screen?.covers.forEach((_, cell) => this.#uncover(screen, cell));
  }

  #fit(world: World): Screen {
    const { width, height } = this.#display.getOptions();
    if (this.#screen?.buffer.width === width && this.#screen.buffer.height === height) return this.#screen;
    this.clear();
    return (this.#screen = new Screen(world.mote.createCellBuffer(width, height)));
  }

  #draw(world: World, buffer: CellBuffer, options: RotOptions, lowest?: number, highest?: number): void {
    const pass = this.#pass;
    pass.camera = options.camera;
    pass.instance = options.instance;
    pass.light = options.light;
    pass.withoutText = options.withoutText;
    pass.withoutScript = options.withoutScript;
    pass.lowestLayer = lowest;
    pass.highestLayer = highest;
    world.drawCells(buffer, pass);
  }

  /** What the game last drew in a cell. */
  #gameEntry({ keys, covers }: Screen, cell: number): Entry | undefined {
    const entry = this.#display._data[keys[cell]];
    const cover = covers[cell];
    if (cover?.entry !== entry) covers[cell] = undefined;
    if (!cover || cover.entry !== entry) return entry;
    for (let field = 2; field < 5; field++) {
      if (entry[field] === cover.drawn[field]) continue;
      cover.under[field] = cover.drawn[field] = entry[field]; // By `drawOver`.
      cover.words[0] = -1;
    }
    return cover.under;
  }

  #read(world: World, screen: Screen, cell: number): void {
    const { buffer } = screen;
    const usual = this.#display.getOptions();
    const entry = this.#gameEntry(screen, cell);
    const glyphs = entry?.[2];
    const top = Array.isArray(glyphs) ? glyphs[glyphs.length - 1] : glyphs;
    const fg = this.#color(world, entry?.[3] ?? usual.fg);
    const bg = this.#color(world, entry?.[4] ?? usual.bg);
    buffer.set(cell % buffer.width, Math.floor(cell / buffer.width), top ? String(top) : ' ', fg, bg);
  }

  #color(world: World, css: string): Rgba {
    const known = this.#colors.get(css);
    if (known) return known;
    let color = BLACK;
    try {
      color = world.mote.parseColor(css);
    } catch {
      // Such as hsl(). It is shown as the game gave it, and counts as black under an effect.
    }
    if (this.#colors.size >= MOST_COLORS) this.#colors.clear();
    this.#colors.set(css, color);
    return color;
  }

  #show(screen: Screen, cell: number): void {
    const { words, base, covers } = screen;
    const at = 3 * cell;
    if (words[at] === base[at] && words[at + 1] === base[at + 1] && words[at + 2] === base[at + 2]) {
      if (covers[cell]) this.#uncover(screen, cell);
      return;
    }
    const shown = covers[cell]?.words;
    if (shown?.[0] !== words[at] || shown[1] !== words[at + 1] || shown[2] !== words[at + 2]) this.#cover(screen, cell);
  }

  #cover(screen: Screen, cell: number): void {
    const { buffer, words, base } = screen;
    const usual = this.#display.getOptions();
    const at = 3 * cell;
    const [x, y] = [cell % buffer.width, Math.floor(cell / buffer.width)];
    const under = this.#gameEntry(screen, cell) ?? [x, y, null, usual.fg, usual.bg];
    const glyph = String.fromCodePoint(words[at]);
    const hasTile = !usual.layout.startsWith('tile') || glyph in usual.tileMap; // rot.js throws if it has none.
    this.#display.draw(
      x,
      y,
      words[at] !== base[at] && hasTile ? glyph : under[2],
      words[at + 1] === base[at + 1] ? under[3] : cssOf(buffer.bytes, 4 * at + 4),
      words[at + 2] === base[at + 2] ? under[4] : cssOf(buffer.bytes, 4 * at + 8),
    );
    const entry = this.#display._data[screen.keys[cell]];
    screen.covers[cell] = { under, entry, drawn: [...entry], words: [words[at], words[at + 1], words[at + 2]] };
  }

  #uncover(screen: Screen, cell: number): void {
    const under = this.#gameEntry(screen, cell);
    if (under && screen.covers[cell]) this.#display.draw(...under);
    screen.covers[cell] = undefined;
  }
}
