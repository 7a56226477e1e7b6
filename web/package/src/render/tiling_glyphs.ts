// Blocks, lines and braille must join up with their neighbours in cells of any shape, which no font does.
import type { Context2D } from './surface.js';

/** For U+2500 to U+257F, the arms to the left, right, top and bottom: 1 is light, 2 heavy and 3 double. */
const ARMS = (
  '1100 2200 0011 0022 1100 2200 0011 0022 1100 2200 0011 0022 0101 0201 0102 0202 ' +
  '1001 2001 1002 2002 0110 0210 0120 0220 1010 2010 1020 2020 0111 0211 0121 0112 ' +
  '0122 0221 0212 0222 1011 2011 1021 1012 1022 2021 2012 2022 1101 2101 1201 2201 ' +
  '1102 2102 1202 2202 1110 2110 1210 2210 1120 2120 1220 2220 1111 2111 1211 2211 ' +
  '1121 1112 1122 2121 1221 2112 1212 2221 2212 2122 1222 2222 1100 2200 0011 0022 ' +
  '3300 0033 0301 0103 0303 3001 1003 3003 0310 0130 0330 3010 1030 3030 0311 0133 ' +
  '0333 3011 1033 3033 3301 1103 3303 3310 1130 3330 3311 1133 3333 0101 1001 1010 ' +
  '0110 0000 0000 0000 1000 0010 0100 0001 2000 0020 0200 0002 1200 0012 2100 0021'
).split(' ');

/** For U+2596 to U+259F, a bit for each quarter, row by row. */
const QUARTERS = [4, 8, 1, 13, 9, 7, 11, 2, 6, 14];

/** The column and row of each dot of braille. */
const DOTS = ['00', '01', '02', '10', '11', '12', '03', '13'];

class Box {
  constructor(
    readonly context: Context2D,
    readonly width: number,
    readonly height: number,
  ) {}

  /** From fractions of the box, to whole pixels. */
  fill(left: number, top: number, right: number, bottom: number): void {
    const [x, y] = [Math.round(left * this.width), Math.round(top * this.height)];
    this.context.fillRect(x, y, Math.round(right * this.width) - x, Math.round(bottom * this.height) - y);
  }

  get stroke(): number {
    return Math.max(1, Math.round(Math.min(this.width, this.height) / 10));
  }
}

function drawBlock(box: Box, glyph: number): void {
  if (glyph === 0x2580) box.fill(0, 0, 1, 0.5);
  else if (glyph <= 0x2588) box.fill(0, 1 - (glyph - 0x2580) / 8, 1, 1);
  else if (glyph <= 0x258f) box.fill(0, 0, (0x2590 - glyph) / 8, 1);
  else if (glyph === 0x2590) box.fill(0.5, 0, 1, 1);
  else if (glyph <= 0x2593) {
    box.context.globalAlpha = (glyph - 0x2590) / 4;
    box.fill(0, 0, 1, 1);
  } else if (glyph === 0x2594) box.fill(0, 0, 1, 1 / 8);
  else if (glyph === 0x2595) box.fill(7 / 8, 0, 1, 1);
  else {
    for (let quarter = 0; quarter < 4; quarter++) {
      const [x, y] = [(quarter & 1) / 2, (quarter >> 1) / 2];
      if (QUARTERS[glyph - 0x2596] & (1 << quarter)) box.fill(x, y, x + 0.5, y + 0.5);
    }
  }
}

function drawArms({ context, width, height, stroke }: Box, glyph: number): void {
  const weights = [...ARMS[glyph - 0x2500]].map(Number);
  const arm = (side: number, thickness: number, paint: 'fillRect' | 'clearRect'): void => {
    const [x, y] = [Math.floor((width - thickness) / 2), Math.floor((height - thickness) / 2)];
    const [left, top] = [side === 0 ? 0 : x, side === 2 ? 0 : y];
    context[paint](left, top, (side === 1 ? width : x + thickness) - left, (side === 3 ? height : y + thickness) - top);
  };
  // A double line is a thick one with its middle taken out.
  weights.forEach((weight, side) => weight === 3 && arm(side, 3 * stroke, 'fillRect'));
  weights.forEach((weight, side) => weight === 3 && arm(side, stroke, 'clearRect'));
  weights.forEach((weight, side) => weight % 3 !== 0 && arm(side, weight * stroke, 'fillRect'));
}

function drawDashes(box: Box, glyph: number): void {
  drawArms(box, glyph);
  const dashes = glyph >= 0x254c ? 2 : glyph >= 0x2508 ? 4 : 3;
  box.context.globalCompositeOperation = 'destination-out';
  for (let i = 0; i < dashes; i++) {
    if (glyph & 2) box.fill(0, (i + 0.65) / dashes, 1, (i + 1) / dashes);
    else box.fill((i + 0.65) / dashes, 0, (i + 1) / dashes, 1);
  }
}

function drawCurve({ context, width, height, stroke }: Box, glyph: number): void {
  const [x, y] = [width, height].map((side) => Math.floor((side - stroke) / 2) + stroke / 2);
  context.beginPath();
  if (glyph <= 0x2570) {
    context.moveTo(glyph === 0x256d || glyph === 0x2570 ? width : 0, y);
    context.quadraticCurveTo(x, y, x, glyph <= 0x256e ? height : 0);
  }
  if (glyph === 0x2571 || glyph === 0x2573) {
    context.moveTo(0, height);
    context.lineTo(width, 0);
  }
  if (glyph >= 0x2572) {
    context.moveTo(0, 0);
    context.lineTo(width, height);
  }
  context.lineWidth = stroke;
  context.lineCap = 'square';
  context.stroke();
}

function drawBraille({ context, width, height }: Box, glyph: number): void {
  const radius = Math.max(0.6, Math.min(width / 2, height / 4) * 0.36);
  DOTS.forEach(([column, row], dot) => {
    if (!(glyph & (1 << dot))) return;
    context.beginPath();
    context.arc(((Number(column) + 0.5) * width) / 2, ((Number(row) + 0.5) * height) / 4, radius, 0, 2 * Math.PI);
    context.fill();
  });
}

/** Draws it from 0, 0. False if it is a glyph for the font to draw. */
export function drawTilingGlyph(context: Context2D, glyph: number, width: number, height: number): boolean {
  const box = new Box(context, width, height);
  const within = (first: number, last: number): boolean => glyph >= first && glyph <= last;
  if (within(0x2504, 0x250b) || within(0x254c, 0x254f)) drawDashes(box, glyph);
  else if (within(0x256d, 0x2573)) drawCurve(box, glyph);
  else if (within(0x2500, 0x257f)) drawArms(box, glyph);
  else if (within(0x2580, 0x259f)) drawBlock(box, glyph);
  else if (within(0x2800, 0x28ff)) drawBraille(box, glyph);
  else return false;
  return true;
}
