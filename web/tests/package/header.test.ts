// The package against mote.h: nothing is left out, and nothing has drifted.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { RESULTS } from '../../package/src/errors.js';
import { FONTS } from '../../package/src/native/drawing.js';
import { KINDS } from '../../package/src/native/events.js';
import { BLENDS, TEXTURES } from '../../package/src/native/mesh.js';
import { WORLD_KEYS } from '../../package/src/native/options.js';
import { CONTROLS } from '../../package/src/native/scripts.js';
import { TYPES } from '../../package/src/native/values.js';
import { camel, layoutModule, readHeader } from '../../package/tools/header.js';
import { ROOT } from '../browser.js';
import { mote, worldWith } from './engine.js';

const header = readHeader();
const read = (file: string): string => readFileSync(path.join(ROOT, file), 'utf8');

function textUnder(folder: string): string {
  const files = readdirSync(path.join(ROOT, folder), { recursive: true, encoding: 'utf8' });
  return files
    .flatMap((file) => (file.endsWith('.ts') && !file.endsWith('layout.ts') ? read(path.join(folder, file)) : []))
    .join('\n');
}
const sources = textUnder('web/package/src');

test('layout.ts is what `npm run layout` makes of the header', () => {
  assert.equal(read('web/package/src/native/layout.ts'), layoutModule(header));
});

test('a compiler for wasm32 lays the structs out in the same way', (context) => {
  const claims = header.structs.flatMap(({ name, size, offsets }) => [
    `sizeof(${name}) == ${size}`,
    ...[...offsets].map(([field, offset]) => `offsetof(${name}, ${field}) == ${offset}`),
  ]);
  const input = ['#include "mote/mote.h"', ...claims.map((claim) => `_Static_assert(${claim}, "");`)].join('\n');
  const flags = ['--target=wasm32', '-ffreestanding', '-fsyntax-only', `-I${ROOT}/include`, '-xc', '-'];
  for (const compiler of ['clang-19', 'clang']) {
    const { error, status, stderr } = spawnSync(compiler, flags, { input, encoding: 'utf8' });
    if (!error) return assert.equal(status, 0, stderr);
  }
  context.skip('there is no clang');
});

test('every function of mote.h is called, or has a twin that is', () => {
  const twins: Record<string, string> = {
    mote_list_cells: 'mote_list_cells_with',
    mote_save_recording: 'mote_get_recording',
    mote_replay_file: 'mote_replay',
  };
  const names = header.functions.map(({ name }) => twins[name] ?? name);
  assert.equal(names.length, read('include/mote/mote.h').match(/^MOTE_API /gm)?.length);
  assert.deepEqual(
    names.filter((name) => !sources.includes(`c.${name}(`)),
    [],
  );
});

test('every field that a host gives or gets is reached', () => {
  const unused = header.structs.flatMap(({ name, offsets }) => {
    const struct = camel(name.slice('mote'.length));
    const isUsed = (field: string): boolean =>
      field === 'size' ||
      sources.includes(`C.${struct}.${field}`) ||
      (struct === 'Options' && WORLD_KEYS.includes(field));
    return [...offsets.keys()].map(camel).flatMap((field) => (isUsed(field) ? [] : `${struct}.${field}`));
  });
  const excused = [
    /^(Allocator|Tasks)\.|^Options\.(allocator|tasks)$/, // The engine has its own memory, and one thread.
    /^Plane\.|^CellBuffer\.(withoutAlpha|glyph|fg|bg)$|^Canvas\.rowPixels$/, // Layouts of the host's own memory.
    /^(Vec2|Rgba|Rect)\.|^TouchedCell\.cell$|^PlayOptions\.\w+Count$/, // Read and written whole.
    /^(Canvas|Mesh)\.(camera|scale|options)$/, // By setView.
  ];
  assert.deepEqual(
    unused.filter((field) => !excused.some((pattern) => pattern.test(field))),
    [],
  );
});

test('names are in the order of their numbers', () => {
  const numbersOf = (prefix: string, names: readonly string[]): unknown[] =>
    names.map((name) => header.constants.get(prefix + name.replace('[]', '_list').replaceAll('-', '_').toUpperCase()));
  const lists: [string, readonly string[]][] = [
    ['MOTE_', ['ok', ...RESULTS]],
    ['MOTE_', TYPES],
    ['MOTE_EVENT_', KINDS],
    ['MOTE_INPUT_', CONTROLS],
    ['MOTE_FONT_', [...FONTS, 'table']],
    ['MOTE_BLEND_', BLENDS],
    ['MOTE_TEXTURE_', TEXTURES],
  ];
  for (const [prefix, names] of lists) {
    assert.deepEqual(numbersOf(prefix, names), [...names.keys()], prefix);
    const all = [...header.constants.keys()].filter((name) => name.startsWith(prefix));
    if (prefix !== 'MOTE_') assert.equal(names.length, all.length, prefix);
  }
});

test('the package has the version of the engine', () => {
  assert.equal(JSON.parse(read('web/package/package.json')).version, mote.version);
});

test('every method is called by a test, and named in the manual', () => {
  const world = worldWith();
  const objects = [mote, world, world.play('dot'), world.takeSnapshot(), mote.createCellBuffer(1, 1)];
  const names = objects.flatMap((object) => Object.getOwnPropertyNames(Object.getPrototypeOf(object)).slice(1));
  const [tests, manual] = [textUnder('web/tests/package'), read('docs/javascript.md')];
  assert.deepEqual(
    names.filter((name) => !new RegExp(`\\.${name}\\b`).test(tests)),
    [],
  );
  assert.deepEqual(
    names.filter((name) => !new RegExp(`[.\`]${name}\\b`).test(manual)),
    [],
  );
});
