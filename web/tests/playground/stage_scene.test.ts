import assert from 'node:assert/strict';
import { test } from 'node:test';

import { defaultScene, fromRuns, readScene, toRuns, type Scene } from '../../playground/src/stage/scene.ts';

test('tiles come back from their runs', () => {
  for (let bits = 0; bits < 256; bits++) {
    const tiles = Uint8Array.from({ length: 8 }, (_, index) => (bits >> index) & 1);
    assert.deepEqual(fromRuns(toRuns(tiles), 8), tiles);
  }
});

test('a scene comes back whole from JSON', () => {
  const scene: Scene = {
    seed: 0xffffffff,
    speed: 1 / 16,
    font: 'cp437',
    words: '<b>héros</b>\n火',
    wordsAt: { x: 40, y: 12 },
    cells: { origin: { x: 0, y: 0 }, walls: [], area: [0, 3, 40, 2] },
    pixels: { target: { x: 655, y: 431 } },
  };
  assert.deepEqual(readScene(JSON.parse(JSON.stringify(scene))), scene);
});

test('what is not sound in a scene takes its default, and the rest stays', () => {
  for (const value of [
    undefined,
    null,
    7,
    'text',
    [],
    { seed: -1, speed: 3, font: 'wingdings', words: 7, cells: 'x' },
  ]) {
    assert.deepEqual(readScene(value), defaultScene());
  }
  const cells = { origin: { x: 41, y: 0 }, target: { x: 1, y: 2 }, walls: [1, 1e12], area: new Array(1e5).fill(0) };
  assert.deepEqual(readScene({ seed: 5, cells }), { ...defaultScene(), seed: 5, cells: { target: { x: 1, y: 2 } } });
  assert.equal(readScene({ words: 'x'.repeat(1e6) }).words?.length, 1000);
});
