// The adapter against xterm.js's own parser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import headless from '@xterm/headless';
import { XtermRenderer } from 'mote-particles/xterm';
import { mote } from './engine.js';

function open(cols: number, rows: number) {
  const terminal = new headless.Terminal({ cols, rows, allowProposedApi: true });
  const written: number[] = [];
  const renderer = new XtermRenderer({
    get cols() {
      return terminal.cols;
    },
    rows,
    write(data, done) {
      written.push(data.length);
      terminal.write(data, done);
    },
  });
  async function lines(): Promise<unknown[]> {
    for (let i = 0; i < 2; i++) await new Promise<void>((done) => terminal.write('', done));
    return Array.from({ length: terminal.buffer.active.length }, (_, y) =>
      terminal.buffer.active.getLine(y)?.translateToString(),
    );
  }
  return { terminal, renderer, written, lines };
}

test('cells arrive with their colours, and the last one does not scroll', async () => {
  const { terminal, renderer, lines } = open(3, 2);
  const buffer = mote.createCellBuffer(5, 5);
  buffer.fill('.');
  buffer.set(2, 1, '█', 0x0a64c8, 0x010203);
  buffer.set(0, 0, 'é', 'red', 'transparent');
  renderer.render(buffer);
  assert.deepEqual(await lines(), ['é..', '..█']);
  const screen = terminal.buffer.active;
  const cell = screen.getLine(1)?.getCell(2);
  assert.deepEqual(
    [cell?.getFgColor(), cell?.getBgColor(), screen.cursorX, screen.cursorY],
    [0x0a64c8, 0x010203, 0, 0],
  );
  assert.ok(screen.getLine(0)?.getCell(0)?.isBgDefault());
});

test('only changes are written, and a busy terminal gets the newest frame', async () => {
  const { terminal, renderer, written, lines } = open(40, 1);
  const buffer = mote.createCellBuffer(50, 1);
  for (const glyph of 'abc') {
    buffer.set(1, 0, glyph);
    renderer.render(buffer);
  }
  assert.deepEqual(await lines(), [' c'.padEnd(40)]);
  renderer.render(buffer);
  assert.ok(written.length === 2 && written[1] < 50, String(written));
  buffer.fill('z');
  renderer.render(buffer);
  await lines();
  terminal.resize(50, 1);
  renderer.render(buffer);
  assert.deepEqual(await lines(), ['z'.repeat(50)]);
});

test('a glyph is never a command, and takes one column', async () => {
  const { renderer, lines } = open(8, 1);
  const buffer = mote.createCellBuffer(8, 1);
  [...'\x1bc\x9b火😀\u0301ｱ!'].forEach((glyph, x) => buffer.set(x, 0, glyph));
  renderer.render(buffer);
  assert.deepEqual(await lines(), ['*c****ｱ!']);
});
