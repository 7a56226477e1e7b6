import assert from 'node:assert/strict';
import { test } from 'node:test';
import { loadMote, type World } from 'mote-particles';
import { WASM } from '../../package/tools/bundle.js';
import { failure, mote, shown, SOURCE, steps, worldWith } from './engine.js';

const memoryOf = (world: World): number => world.drawVertices().quads.buffer.byteLength;
const ONE_PIXEL = { width: 1, height: 1, data: new Uint8Array(4) };

test('every method of a disposed world throws, and its instances have ended', async () => {
  const world = worldWith();
  const [dot, snapshot] = [world.play('dot'), world.takeSnapshot()];
  world.dispose();
  const successor = worldWith(); // It may have the same address.
  successor.play('dot');

  const given: Record<string, unknown[]> = { loadSource: ['a', ''], loadUrl: [WASM], replay: [new Uint8Array(1)] };
  for (const name of Object.getOwnPropertyNames(Object.getPrototypeOf(world))) {
    if (name === 'constructor' || name === 'dispose') continue;
    await assert.rejects(
      async () => Reflect.get(world, name).apply(world, given[name] ?? []),
      { code: 'disposed' },
      name,
    );
  }
  failure('disposed', /disposed/, () => snapshot.restore());
  dot.move({ x: 5, y: 5 });
  dot.setPose({});
  dot.kill();
  snapshot.dispose();
  world.dispose();
  successor.step();
  assert.deepEqual([dot.playing, shown(successor)], [false, ['0,0 x']]);
});

test('memory may grow between calls, and in the middle of one', async () => {
  const engine = await loadMote({ wasm: WASM });
  const watcher = engine.createWorld();
  const grow = (): void => {
    const before = memoryOf(watcher);
    while (memoryOf(watcher) === before) engine.createWorld({ recordingBytes: 1 << 23 });
  };
  const world = engine.createWorld({ reader: () => (grow(), SOURCE) });
  world.defineExtern('grown', { result: 'vec2' }, () => (grow(), { x: 1, y: 2 }));
  world.loadSource('a.mote', 'import "dots"\nextern fn grown() -> vec2\ndef ask() do grown() end');
  const walls = new Uint8Array(5);
  world.setWalls({ width: 5, height: 1, cells: walls });
  world.play('walker');
  assert.deepEqual(world.call('ask'), [{ x: 1, y: 2 }]);
  walls[3] = 1;
  steps(world, 4);

  const buffer = engine.createCellBuffer(5, 1);
  world.drawCells(buffer);
  grow();
  buffer.fill();
  world.drawCells(buffer);
  assert.equal(buffer.get(2, 0)?.glyph, '>');
  const mesh = world.drawVertices({ glyphs: { columns: 1, rows: 1 }, tileOfGlyph: () => (grow(), 0) });
  assert.deepEqual([mesh.quadCount, new DataView(mesh.quads.buffer).getFloat32(mesh.quads.byteOffset, true)], [1, 2.5]);
});

test('worlds that come and go, and calls that fail, leak nothing', async () => {
  const engine = await loadMote({ wasm: WASM });
  const watcher = engine.createWorld();
  const area = Array.from({ length: 8000 }, (_, x) => ({ x, y: 0 }));
  const live = (): void => {
    const world = engine.createWorld({ print: () => undefined });
    world.loadSource('a.mote', SOURCE + ' '.repeat(200_000));
    world.setWalls({ width: 500, height: 500, cells: new Uint8Array(250_000) });
    world.setImage('a.png', ONE_PIXEL);
    world.drawPixels({ width: 300, height: 300, data: new Uint8Array(360_000) });
    world.drawVertices();
    world.takeSnapshot();
    for (let i = 0; i < 4; i++) failure('bad-argument', /seed/, () => world.play('dot', { area, seed: -1 }));
    world.dispose();
  };
  memoryOf(watcher); // This makes its mesh.
  for (let i = 0; i < 5; i++) live();
  const settled = memoryOf(watcher);
  for (let i = 0; i < 150; i++) live();
  assert.equal(memoryOf(watcher), settled);
});

test('a world too large for the memory is refused, and the engine goes on', () => {
  failure('out-of-memory', /memory/, () => mote.createWorld({ recordingBytes: 2 ** 31 - 1 }));
  assert.ok(worldWith().play('dot').playing);
});

test('a source nested to the limit fits on the stack', () => {
  const nested = (depth: number): string => `def deep() do ${'(1 + '.repeat(depth)}0${')'.repeat(depth)} end`;
  assert.deepEqual(worldWith(nested(60)).call('deep'), [60]);
  failure('compile-error', /nest|deep/, () => worldWith(nested(5000)));
});
