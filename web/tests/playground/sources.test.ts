// The playground's work on text, with no browser.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { loadMote } from 'mote-particles';

import { difference } from '../../playground/src/editor/positions.ts';
import { literal, suits, writeBack } from '../../playground/src/parameters/write-back.ts';
import { excerpt } from '../../playground/src/project/excerpt.ts';
import { importedBy } from '../../playground/src/project/imports.ts';
import { limits } from '../../playground/src/project/limits.ts';
import { imagesOf, newProject, plainName } from '../../playground/src/project/project.ts';
import { decodeText } from '../../playground/src/project/text.ts';
import type { ParameterType, ParameterValue } from '../../playground/src/stage/types.ts';
import { stepsOf } from '../../playground/src/tutorial/steps.ts';
import { ROOT } from '../browser.ts';

const read = (file: string): string => readFileSync(path.join(ROOT, file), 'utf8');
const mote = await loadMote({ wasm: readFileSync(path.join(ROOT, 'build-web/wasm/mote.wasm')) });

function withValue(source: string, type: ParameterType, value: ParameterValue, effect = 'e'): string | undefined {
  return writeBack(source, { name: effect, parameters: [{ name: 'p', type, value }] }, { p: value });
}

test("each library effect's excerpt loads with no warning, and plays as the library's does", () => {
  const hashOf = (name: string, source?: string): bigint => {
    const world = mote.createWorld();
    const loaded = source ? world.loadSource(`${name}.mote`, source) : world.loadLibrary([name]);
    assert.deepEqual(loaded.diagnostics, [], name);
    world.setBounds({ x: 0, y: 0, width: 40, height: 30 });
    world.play(name, { origin: { x: 10, y: 10 }, target: { x: 18, y: 12 }, seed: 1, text: [{ x: 3, y: 3, glyph: 'a' }] });
    for (let tick = 0; tick < 6; tick++) world.step();
    const hash = world.hash();
    world.dispose();
    return hash;
  };
  const files = readdirSync(path.join(ROOT, 'effects')).map((file) => read(`effects/${file}`));
  const effects = files.flatMap((file) => [...file.matchAll(/^effect ([a-z]\w*)/gm)].map(([, name]) => ({ name, source: excerpt(file, name) })));
  assert.ok(effects.length > 140);
  for (const { name, source } of effects) {
    assert.ok(source?.includes(`effect ${name}`), name);
    assert.equal(hashOf(name, source), hashOf(name), name);
  }
});

test('an excerpt leaves out what the effect does not use', () => {
  const file = '# About.\nimport "a"\n\nwidth = 2\n\n# Helps.\ndefp f() do width end\n\neffect other do\nend\n\n## Mine.\neffect mine do\n  x = f() # other\nend\n';
  assert.equal(excerpt(file, 'mine'), 'import "a"\n\nwidth = 2\n\n# Helps.\ndefp f() do width end\n\n## Mine.\neffect mine do\n  x = f() # other\nend\n');
  assert.equal(excerpt(file, 'f'), undefined);
});

test('a value of each type is written so that the engine reads it back', () => {
  const cases: [string, ParameterType, ParameterValue, string][] = [
    ['p = 1', 'int', -7, '-7'],
    ['p = 1.0', 'float', 2, '2.0'],
    ['p = 1.0', 'float', Math.fround(0.1), '0.1'],
    ['p = 1.0', 'float', 1e-9, '1e-9'],
    ['p = 1.0', 'float', 1e30, '1e+30'],
    ['p = false', 'bool', true, 'true'],
    ['p :: color = :red', 'color', 0x0010ffff, '0x0010ff'],
    ['p = 0xffffff', 'color', 0xffffff80, '0xffffff80'],
    ['p = vec2(1, 2)', 'vec2', { x: -1, y: 0.5 }, 'vec2(-1.0, 0.5)'],
    ['p = :a', 'atom', 'b', ':b'],
    ['p = "),"', 'text', '"\\#{', '"\\"\\\\\\#{"'],
    ['p = [1.0, 2.0]', 'float[]', [3], '[3.0]'],
    ['p :: []color = [:red]', 'color[]', [0xff0000ff, 0x00ff00ff], '[0xff0000, 0x00ff00]'],
  ];
  for (const [declaration, type, value, text] of cases) {
    assert.ok(suits(type, value));
    assert.equal(literal(type, value), text);
    const source = withValue(`effect e(${declaration}, q = 3) do\nend\n`, type, value) ?? '';
    assert.equal(source, `effect e(${declaration.split('= ')[0]}= ${text}, q = 3) do\nend\n`);
    const world = mote.createWorld();
    world.loadSource('e.mote', source);
    assert.equal(world.parameters('e').length, 2);
    world.dispose();
  }
});

test('writing back finds the right place', () => {
  const decoys = '# effect e(p = 1)\neffect ee(p = 1) do end\n';
  assert.equal(withValue(`${decoys}effect e(pp = 1, # p = 2,\n  p = max(1, 2) # kept\n) do end`, 'int', 5), `${decoys}effect e(pp = 1, # p = 2,\n  p = 5 # kept\n) do end`);
  assert.equal(withValue('effect e = base(q: 1, p: 2)', 'int', 5), 'effect e = base(q: 1, p: 5)');
  assert.equal(withValue('effect e = base(q: :p)', 'int', 5), 'effect e = base(q: :p, p: 5)');
  assert.equal(withValue('effect e = base()', 'int', 5), 'effect e = base(p: 5)');
  assert.equal(withValue('effect e(q = 1) do end', 'int', 5), undefined);
  assert.equal(withValue('effect e(p = 1', 'int', 5), undefined);
});

test('several values are written at once', () => {
  const parameters = ['a', 'b', 'c'].map((name) => ({ name, type: 'int' as const, value: 0 }));
  const written = (source: string): string | undefined => writeBack(source, { name: 'e', parameters }, { a: 10, b: 20, c: 30 });
  assert.equal(written('effect e(c = 1, a :: int = 2, d = 3, b = 4) do end'), 'effect e(c = 30, a :: int = 10, d = 3, b = 20) do end');
  assert.equal(written('effect e = base(b: 1, d: 2 )'), 'effect e = base(b: 20, d: 2, a: 10, c: 30 )');
  assert.equal(written('effect e = base()'), 'effect e = base(a: 10, b: 20, c: 30)');
});

test('only a line feed ends a comment', () => {
  for (const separator of ['\u2028', '\u2029']) {
    const comment = `#${separator}effect e(p = 1) "art/a.png"${separator}import "b"\n`;
    assert.equal(withValue(`${comment}effect e(p = 2)`, 'int', 5), `${comment}effect e(p = 5)`);
    assert.deepEqual([...imagesOf(newProject('a.mote', comment, new Map([['a.png', new Uint8Array(1)]]))).keys()], ['a.png']);
    assert.equal(importedBy(comment, new Map([['b.mote', '']])).size, 0);
  }
});

// A search that started again at each quote would take hours over these.
test('a source of the largest size is searched, with a string that never closes', () => {
  for (const start of ['# \u2028"', '"']) {
    const rest = `\n${start}${'\\"'.repeat(limits.sourceBytes / 2 - 20)}\n"art/a.png"`;
    assert.ok(withValue(`effect e(p = 1)${rest}`, 'int', 5) === `effect e(p = 5)${rest}`);
    assert.deepEqual([...imagesOf(newProject('a.mote', rest, new Map([['a.png', new Uint8Array(1)]]))).keys()], ['a.png', 'art/a.png']);
  }
});

test("a link's value that could break out of its place suits no parameter", () => {
  const unsuitable: [ParameterType, ParameterValue][] = [['atom', 'a) do end'], ['text', 'a\nb'], ['int', 1.5], ['int', '1'], ['float', 1e39], ['color', -1], ['vec2', [1]], ['int[]', [0.5]]];
  for (const [type, value] of unsuitable) assert.equal(suits(type, value), false, `${type} ${String(value)}`);
});

test('a source reads the same however it was saved', () => {
  const clean = '# café\neffect e do\nend\n';
  const little = Buffer.from(clean, 'utf16le');
  const marked = Buffer.from(`\ufeff${clean}`, 'utf16le');
  const saved = [little, marked, Buffer.from(marked).swap16(), Buffer.from(clean, 'latin1')];
  for (const text of [`\ufeff${clean}`, `${clean}\u001a`, ...['\r\n', '\r', '\r\r\n'].map((end) => clean.replaceAll('\n', end))]) saved.push(Buffer.from(text));
  for (const bytes of saved) assert.equal(decodeText(bytes), clean);
});

test('names lose their folders and control characters', () => {
  assert.deepEqual(['../../a.png', 'C:\\b\\c.mote', 'a\u202e\n.mote', '..', 'żar.mote'].map(plainName), ['a.png', 'c.mote', 'a__.mote', 'file', 'żar.mote']);
  const project = newProject('a.mote', '"art/a.png" "../a.png" "/a.png"', new Map([['a.png', new Uint8Array(1)]]));
  assert.deepEqual([...imagesOf(project).keys()], ['a.png', 'art/a.png']);
});

test('the difference of two texts is the least change', () => {
  assert.deepEqual(difference('a = 1.0, b', 'a = 25.0, b'), { from: 4, to: 5, insert: '25' });
  assert.deepEqual(difference('aa', 'aaa'), { from: 2, to: 2, insert: 'a' });
});

test("the tutorial's steps leave out the terminal, and mark their new lines", () => {
  const steps = stepsOf(read('docs/tutorial.md'));
  assert.deepEqual(steps.map(({ file }) => file), [...Array<string>(5).fill('boom.mote'), 'frost.mote']);
  for (const { text } of steps) {
    assert.doesNotMatch(text, /previewer|mote play|<!--|```|\.gif/);
    assert.match(text, /Try it/);
  }
  const fresh = steps[1].freshLines.map((line) => steps[1].source.split('\n')[line - 1].trim().split(' ')[0]);
  assert.deepEqual(fresh, ['radius', '', 'count', 'to']);
  assert.equal(steps[5].earlierFiles.get('boom.mote'), steps[4].source);
});
