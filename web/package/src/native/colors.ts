import type { Color, Rgba } from '../types.js';
import { describe, refuse, whole } from './checks.js';
import type { Engine } from './engine.js';

const MOST_REMEMBERED = 4096;
const remembered = new Map<string, Rgba>();
const RGB = /^rgba?\(\s*([\d.]+)[\s,]+([\d.]+)[\s,]+([\d.]+)(?:[\s,/]+([\d.]+)(%?))?\s*\)$/;

function parse(engine: Engine, given: string): Rgba | undefined {
  const text = given.trim().toLowerCase();
  const match = RGB.exec(text);
  if (match) {
    const alpha = (Number(match[4] ?? 1) * 255) / (match[5] ? 100 : 1);
    const channels = [...match.slice(1, 4).map(Number), alpha].map((channel) => Math.min(255, Math.round(channel)));
    return channels.some(Number.isNaN) ? undefined : (channels as Rgba);
  }
  if (text.includes('\0')) return undefined;
  const { c, memory } = engine;
  const long = /^#\w{3,4}$/.test(text) ? text.replace(/\w/g, '$&$&') : text;
  return memory.scoped(() => {
    const out = memory.take(4);
    return c.mote_parse_color(memory.takeText(long), out) ? ([...memory.copy(out, 4)].reverse() as Rgba) : undefined;
  });
}

/** The array is shared. */
export function namedColor(engine: Engine, text: string): Readonly<Rgba> | undefined {
  const known = remembered.get(text);
  if (known) return known;
  const color = parse(engine, text);
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (color) remembered.set(text, color);
  return color;
}

const scratch: Rgba = [0, 0, 0, 0];

/** The array lasts until the next call. */
export function channelsOf(engine: Engine, color: Color): Readonly<Rgba> {
  if (typeof color === 'string') {
    return namedColor(engine, color) ?? refuse(`${describe(color)} is neither the name of a colour nor '#rrggbb'`);
  }
  if (typeof color === 'number') {
    // 0x00ff00ff could be green or magenta, so a number never has alpha.
    whole(color, 'a colour as 0xrrggbb', 0, 0xffffff);
    for (let i = 0; i < 3; i++) scratch[i] = (color >> (16 - 8 * i)) & 255;
    scratch[3] = 255;
    return scratch;
  }
  if (color?.length !== 3 && color?.length !== 4) refuse(`${describe(color)} is not a colour`);
  for (let i = 0; i < 4; i++) scratch[i] = i < color.length ? whole(color[i], 'a channel of a colour', 0, 255) : 255;
  return scratch;
}

/** As a mote_rgba. */
export function setRgba(engine: Engine, address: number, color: Color): void {
  const channels = channelsOf(engine, color);
  const { bytes } = engine.memory;
  for (let i = 0; i < 4; i++) bytes[address + i] = channels[i];
}

/** As 0xRRGGBBAA. */
export function setColorBits(engine: Engine, address: number, color: Color): void {
  const channels = channelsOf(engine, color);
  const { bytes } = engine.memory;
  for (let i = 0; i < 4; i++) bytes[address + i] = channels[3 - i];
}

export function hexOf(bits: number): string {
  return `#${bits.toString(16).padStart(8, '0')}`;
}
