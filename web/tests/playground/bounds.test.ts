// What a project's files come to on the stage and in an export, with no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Pixels, World } from 'mote-particles';

import { bundleOf } from '../../playground/src/exports/bundle.ts';
import { markupText } from '../../playground/src/language/protocol.ts';
import { importedBy } from '../../playground/src/project/imports.ts';
import { limits } from '../../playground/src/project/limits.ts';
import { imagesOf, newProject } from '../../playground/src/project/project.ts';
import type { Project } from '../../playground/src/project/project.ts';
import { Images } from '../../playground/src/stage/engine/images.ts';
import { markdown } from '../../playground/src/ui/markdown.ts';

const paths = Array.from({ length: 127 }, (_, index) => `a${index}/x.png`);

function projectOf(source: string, files: Record<string, string>): Project {
  return newProject('main.mote', source, new Map(Object.entries(files).map(([name, text]) => [name, new TextEncoder().encode(text)])));
}

test('an image under many paths is decoded once, and a world gets 64 megapixels at most', async () => {
  const size = { width: 4096, height: 4096 };
  let decodings = 0;
  Object.assign(globalThis, {
    createImageBitmap: () => Promise.resolve({ ...size, close: () => decodings++ }),
    OffscreenCanvas: class {
      getContext = () => ({ drawImage: () => undefined, getImageData: () => size });
    },
  });
  const bytes = new Uint8Array(1);
  const images = await new Images().renewed(new Map(paths.map((path) => [path, bytes])));
  assert.equal(decodings, 1);

  const set = new Map<string, Pixels>();
  const world = {
    images: () => paths.map((path) => ({ path, width: 0, height: 0, ...set.get(path) })),
    setImage: (path: string, pixels: Pixels) => set.set(path, pixels),
  };
  for (let frame = 0; frame < 2; frame++) {
    assert.deepEqual(images.supply(world as unknown as World), ['The image x.png is left out: the images come to more than 64 megapixels.']);
    assert.equal(set.size, 4);
  }
});

test('a path in a comment makes no copy, and an export of too many copies is refused', () => {
  const files = new Map([['x.png', new Uint8Array(2 * 2 ** 20)]]);
  const naming = (start: string): Project => newProject('a.mote', paths.map((path) => `${start} "${path}"\n`).join(''), files);
  assert.deepEqual([...imagesOf(naming('#')).keys()], ['x.png']);
  assert.throws(() => bundleOf(naming('image.file =')), /more than 132 MiB/);
});

test("an export has the editor's text, and only files of Mote's kinds", () => {
  const bundle = bundleOf(projectOf('shown', { 'main.mote': 'hidden', 'index.html': '' }));
  assert.deepEqual([...bundle], [['main.mote', new TextEncoder().encode('shown')]]);
  const recording = { ...projectOf('', { 'a.moterec': 'MOTEREC' }), name: 'a.moterec' };
  assert.deepEqual(bundleOf(recording), recording.files);
});

test('an export has imports and their images where they are looked for, but never above its folder', () => {
  const files = { 'colors.mote': 'import "../art/base.mote"', 'base.mote': 'image.file = "dot.png"', 'dot.png': '', 'up.mote': '"dot.png"' };
  const bundle = bundleOf(projectOf('import "./lib/colors"\nimport "../up"\nimport "C:/up"\nimport "..\\\\x/up"', files));
  assert.deepEqual([...bundle.keys()].sort(), [...Object.keys(files), 'main.mote', 'lib/colors.mote', 'art/base.mote', 'art/dot.png'].sort());
  assert.equal(new TextDecoder().decode(bundle.get('art/base.mote')), files['base.mote']);
});

test('imports that lead ever deeper come to an end', () => {
  const source = 'import "a/loop"\nimport "b/loop"\n';
  assert.equal(importedBy(source, new Map([['loop.mote', source]])).size, limits.paths);
});

test('a long doc comment is cut, and one that is nested too deep stays text', () => {
  const long = 'a'.repeat(limits.sourceBytes);
  assert.equal(markupText(long).length, 3000);
  assert.equal(markupText({ kind: 'markdown', value: long }).length, 3000);
  const nested = `${'>'.repeat(20_000)}a`;
  assert.deepEqual(markdown(nested), [nested]);
});
