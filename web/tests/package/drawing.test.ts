import assert from 'node:assert/strict';
import { test } from 'node:test';
import { failure, mote, shown, worldWith } from './engine.js';

const LAYERED = `
  effect lamp() do
    emitter do particle do
      lifetime = 9
      glyph = "╱"
      fg = :lime
      light.color = :white
      light.radius = 3.0
    end end
    emitter do particle do
      lifetime = 9
      pos.x += 1.0
      bg = :blue
      layer = -1
    end end
  end
  effect badge() do
    space = :pixels
    emitter do particle do
      size = 4.0
      fg = :white
      image.file = "badge.png"
    end end
  end`;

const blank = (side: number) => ({ width: side, height: side, data: new Uint8ClampedArray(4 * side * side) });
const pixelAt = ({ width, data }: ReturnType<typeof blank>, x: number, y: number): number[] => [
  ...data.subarray(4 * (y * width + x), 4 * (y * width + x + 1)),
];

test('cells blend into a buffer, by layer and through a camera', () => {
  const world = worldWith(LAYERED);
  world.play('lamp', { origin: { x: 11, y: 21 } });
  world.step();
  const buffer = mote.createCellBuffer(4, 3);
  const camera = { x: 10, y: 20 };
  buffer.fill('.', 'gray', [1, 2, 3]);
  buffer.set(4, 0, '!');
  world.drawCells(buffer, { camera, highestLayer: -1 });
  assert.deepEqual(buffer.get(0, 1), { x: 0, y: 1, glyph: '.', fg: [128, 128, 128, 255], bg: [1, 2, 3, 255] });
  assert.deepEqual(
    [buffer.get(1, 1)?.glyph, buffer.get(2, 1)?.bg, buffer.get(4, 0)],
    ['.', [0, 0, 255, 255], undefined],
  );
  world.drawCells(buffer, { camera, lowestLayer: 0, light: 'off' });
  assert.deepEqual(buffer.get(1, 1), { x: 1, y: 1, glyph: '╱', fg: [0, 255, 0, 255], bg: [1, 2, 3, 255] });

  const light = new Float32Array(3 * 5);
  world.drawLight({ x: 11, y: 21, width: 5, height: 1 }, light);
  assert.ok(Math.abs(light[0] - 1) < 0.01 && light[3] > 0 && light[3] < 1 && light[12] === 0, String(light));
  failure('bad-argument', /30 floats/, () => world.drawLight({ x: 0, y: 0, width: 5, height: 2 }, light));
});

test('a font gives stand-ins', () => {
  const world = worldWith();
  world.play('dot', { parameters: { mark: '╱' } });
  world.step();
  world.setFont('ascii');
  assert.deepEqual([shown(world), world.standIn('╱')], [['0,0 /'], '/']);
  world.setFont([0x2571]);
  assert.deepEqual(shown(world), ['0,0 ╱']);
});

test('pixels are blended, with glyphs from a callback', () => {
  const world = worldWith();
  world.play('dot', { origin: { x: 1, y: 0 } });
  world.step();
  const pixels = blank(16);
  const asked: number[][] = [];
  const glyphBitmap = (glyph: number, width: number, height: number): Uint8Array => {
    asked.push([glyph, width, height]);
    failure('not-now', /callback/, () => world.drawPixels(blank(500)));
    return new Uint8Array(width * height).fill(255);
  };
  world.drawPixels(pixels, { scale: 8, glyphBitmap });
  assert.deepEqual(
    [asked, pixelAt(pixels, 8, 0), pixelAt(pixels, 7, 0)],
    [[[120, 8, 8]], [255, 0, 0, 255], [0, 0, 0, 0]],
  );
  failure('bad-argument', /64 bytes/, () =>
    world.drawPixels(pixels, { scale: 8, glyphBitmap: () => new Uint8Array(1) }),
  );
  failure('bad-argument', /bytes in `data`/, () => world.drawPixels({ ...pixels, height: 17 }));
});

test('a mesh grows to hold all, in each layout', () => {
  const world = worldWith(undefined, { particles: 50000 });
  const spray = world.play('spray', { parameters: { many: 40000 } });
  world.play('spray');
  world.step();
  const { quadCount, batchCount, batches, quads, dropped } = world.drawVertices({ instance: spray });
  assert.deepEqual(
    [quadCount, batchCount, dropped, batches[0].blend, batches[0].texture],
    [40000, 1, 0, 'premultiplied', 'stock'],
  );
  assert.deepEqual([...quads.subarray(32 * 39999 + 24, 32 * 39999 + 28)], [0, 255, 0, 255]);
  for (const layout of ['batches', 'runs'] as const) {
    const mesh = world.drawVertices({ layout });
    assert.deepEqual([mesh.vertexCount, mesh.batches[0].indexCount, mesh.quadCount], [4 * 40010, 6 * 40010, 0]);
    assert.ok(mesh.indices[mesh.indexCount - 1] >= mesh.vertexCount - 4);
  }
  assert.equal(world.drawVertices({ screen: { x: 10, y: 10 }, camera: { x: 900, y: 0 } }).quadCount, 0);
  assert.ok(world.lastDrawing().leftOut === 0);
  assert.deepEqual([mote.texture('stock').data.length, mote.texture('shapes').width], [4 * 512 * 512, 64]);
  assert.match(mote.shaderSource('quads'), /^#version 300 es\n.*tail_color/s);
});

test('a mesh grows for one long ribbon', () => {
  const particle = 'particle do\n pos = polar(index, index)\n shape = :ribbon\n end';
  const world = worldWith(`effect coil() do\n space = :pixels\n emitter do\n count = 9000\n ${particle}\n end\n end`);
  world.play('coil');
  world.step();
  const { dropped, vertexCount } = world.drawVertices();
  assert.ok(dropped === 0 && vertexCount >= 18000, `${dropped} dropped, ${vertexCount} vertices`);
});

test('images are listed, read, set and forgotten', async () => {
  const world = worldWith(LAYERED, { reader: (file) => (file === 'badge.png' ? Uint8Array.of(7, 8) : undefined) });
  assert.deepEqual(world.images(), [{ path: 'badge.png', width: 0, height: 0 }]);
  assert.deepEqual(world.readImage('badge.png'), Uint8Array.of(7, 8));
  await assert.rejects(world.loadImages(), { code: 'unsupported' });
  world.setImage('badge.png', { width: 1, height: 1, data: Uint8Array.of(0, 0, 255, 255) });
  world.play('badge', { origin: { x: 8, y: 8 } });
  world.step();
  const pixels = blank(16);
  world.drawPixels(pixels);
  assert.deepEqual(pixelAt(pixels, 8, 8), [0, 0, 255, 255]);
  assert.deepEqual(world.drawVertices().batches[0].image?.data, Uint8Array.of(0, 0, 255, 255));
  world.setImage('badge.png', undefined);
  assert.equal(world.drawVertices().batches[0].texture, 'stock');
});
