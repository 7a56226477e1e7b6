// Frames into a GIF. They share one palette, so nothing flickers, and each stores only what has changed.

import { GIFEncoder, quantize, type Palette } from 'gifenc';

import type { Size } from '../view.ts';

const UNCHANGED = 255;
const KEEP_LAST_FRAME = 1;
const MOST_EXACT_COLORS = 8;
const MOST_SAMPLES = 1 << 20;
/** An ordered pattern stays put from frame to frame, where diffused error would crawl. */
const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5].map((rank) => Math.round((rank - 7.5) * 0.6));

function wordsOf({ data }: ImageData): Uint32Array {
  return new Uint32Array(data.buffer);
}

/** Gathers colours from a few frames. */
export class Swatches {
  private readonly samples = new Uint32Array(MOST_SAMPLES);
  private count = 0;
  private readonly flat = new Map<number, number>();

  constructor(private readonly frames: number) {}

  /** A stretch of one colour counts once, so that the ground does not crowd out the effect. */
  add(frame: ImageData): void {
    const words = wordsOf(frame);
    const stride = Math.ceil((words.length * this.frames) / MOST_SAMPLES);
    for (let at = stride; at < words.length && this.count < MOST_SAMPLES; at += stride) {
      if (words[at] !== words[at - stride]) this.samples[this.count++] = words[at];
      else this.flat.set(words[at], (this.flat.get(words[at]) ?? 0) + 1);
    }
  }

  /** The colours that cover most are kept as they are, and come first. */
  palette(): { colors: Palette; exact: number[] } {
    const exact = [...this.flat]
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_EXACT_COLORS)
      .map(([word]) => word);
    const sampled = new Uint8Array(this.samples.slice(0, Math.max(1, this.count)).buffer);
    const kept = exact.map((word) => [word & 255, (word >> 8) & 255, (word >> 16) & 255]);
    return { colors: [...kept, ...quantize(sampled, UNCHANGED - kept.length)], exact };
  }
}

export class GifWriter {
  private readonly encoder = GIFEncoder();
  private readonly colors: Palette;
  private readonly exact: number[];
  /** By the top six bits of each channel, filled in as it is needed. */
  private readonly nearest = new Uint8Array(1 << 18).fill(UNCHANGED);
  private readonly shown: Uint8Array;
  private lastWords: Uint32Array | undefined;
  private seconds = 0;

  constructor(
    private readonly size: Size,
    swatches: Swatches,
    private readonly dithers: boolean,
  ) {
    ({ colors: this.colors, exact: this.exact } = swatches.palette());
    this.shown = new Uint8Array(size.width * size.height).fill(UNCHANGED);
  }

  add(frame: ImageData, seconds: number): void {
    const { shown, lastWords, size } = this;
    const words = wordsOf(frame);
    const changes = new Uint8Array(shown.length).fill(UNCHANGED);
    for (let at = 0; at < words.length; at++) {
      if (words[at] === lastWords?.[at]) continue;
      const index = this.indexOf(
        words[at],
        this.dithers ? BAYER[((at / size.width) & 3) * 4 + ((at % size.width) & 3)] : 0,
      );
      if (index !== shown[at]) changes[at] = shown[at] = index;
    }
    // A delay is in hundredths of a second, so what one frame is rounded by goes to the next.
    const delay = 10 * (Math.round(100 * (this.seconds + seconds)) - Math.round(100 * this.seconds));
    const padded = (): Palette => Array.from({ length: 256 }, (_, index) => this.colors[index] ?? [0, 0, 0]);
    this.encoder.writeFrame(changes, size.width, size.height, {
      palette: lastWords ? undefined : padded(),
      delay,
      transparent: lastWords !== undefined,
      transparentIndex: UNCHANGED,
      dispose: KEEP_LAST_FRAME,
    });
    this.seconds += seconds;
    this.lastWords = words;
  }

  finish(): Blob {
    this.encoder.finish();
    return new Blob([this.encoder.bytes()], { type: 'image/gif' });
  }

  private indexOf(word: number, nudge: number): number {
    const exact = this.exact.indexOf(word);
    if (exact >= 0) return exact;
    const level = (shift: number): number => Math.min(255, Math.max(0, ((word >> shift) & 255) + nudge)) >> 2;
    const key = (level(0) << 12) | (level(8) << 6) | level(16);
    if (this.nearest[key] === UNCHANGED)
      this.nearest[key] = this.search(4 * level(0) + 1.5, 4 * level(8) + 1.5, 4 * level(16) + 1.5);
    return this.nearest[key];
  }

  private search(red: number, green: number, blue: number): number {
    let [best, least] = [0, Infinity];
    this.colors.forEach((color, index) => {
      const distance = 3 * (color[0] - red) ** 2 + 4 * (color[1] - green) ** 2 + 2 * (color[2] - blue) ** 2;
      if (distance < least) [best, least] = [index, distance];
    });
    return best;
  }
}
