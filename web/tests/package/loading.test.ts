import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { loadMote } from 'mote-particles';
import { PACKED, WASM } from '../../package/tools/bundle.js';
import { ROOT, serve } from '../browser.js';
import { failure, mote, shown, SOURCE, worldWith } from './engine.js';

test('the engine loads from bytes, a module or an address, and says what is wrong with others', async () => {
  const bytes = readFileSync(WASM);
  const server = await serve({ '/': ROOT });
  try {
    for (const wasm of [
      bytes,
      await WebAssembly.compile(bytes),
      pathToFileURL(PACKED),
      `${server.url}build-web/wasm/mote.wasm`,
    ]) {
      assert.equal((await loadMote({ wasm })).instructionSets.at(-1), 'scalar');
    }
    await assert.rejects(loadMote({ wasm: `${server.url}none.wasm` }), {
      code: 'file-error',
      message: /none.wasm.*404/,
    });
    await assert.rejects(loadMote({ wasm: `${server.url}LICENSE` }), {
      code: 'unsupported',
      message: /LICENSE is not/,
    });
    await assert.rejects(loadMote({ wasm: readFileSync(PACKED).subarray(0, 5000) }), { code: 'unsupported' });
  } finally {
    await server.close();
  }
});

test('effects and their parameters are described', () => {
  const world = worldWith();
  assert.deepEqual(
    world.effects().map(({ name }) => name),
    ['dot', 'walker', 'spray'],
  );
  const { description, file, inPixels, looping, tickRate } = world.findEffect('dot') ?? assert.fail();
  assert.deepEqual(
    [description, file, inPixels, looping, tickRate],
    ['One still glyph.', 'test.mote', false, false, 20],
  );
  assert.equal(world.findEffect('none'), undefined);
  assert.deepEqual(world.parameters('dot'), [
    { name: 'tint', type: 'color', default: '#ff0000ff' },
    { name: 'life', type: 'int', default: 100 },
    { name: 'mark', type: 'text', default: 'x' },
  ]);
});

test('a compile error carries its diagnostics, and what was loaded stays', () => {
  const world = worldWith();
  const broken = SOURCE.replace('fg = tint', 'fg = tnit # é');
  const { diagnostics } = failure('compile-error', /tnit/, () => world.loadSource('test.mote', broken));
  const { severity, code, file, line, column, length, sourceLine, hint } = diagnostics[0];
  assert.deepEqual([severity, code, file, line, column, length], ['error', 'unknown-name', 'test.mote', 11, 14, 4]);
  assert.equal(sourceLine, '        fg = tnit # é');
  assert.match(hint, /tint/);
  assert.deepEqual(world.lastSource()?.diagnostics, diagnostics);
  assert.ok(world.play('dot').playing);
});

test('a source reads the same with a BOM and CRLF, and as bytes', () => {
  const saved = `\ufeff${SOURCE.replaceAll('\n', '\r\n')}`;
  for (const text of [saved, new TextEncoder().encode(saved), new TextEncoder().encode(saved).buffer]) {
    assert.deepEqual(mote.createWorld().loadSource('a.mote', text).effects, ['dot', 'walker', 'spray']);
  }
});

test('the library loads in parts, and unloads', () => {
  const world = mote.createWorld();
  world.loadLibrary(['bolt']);
  assert.ok(world.findEffect('bolt') && !world.findEffect('galaxy'));
  assert.match(failure('unknown-name', /galaxi/, () => world.loadLibrary(['galaxi'])).diagnostics[0].hint, /galaxy/);
  world.unload('std');
  assert.deepEqual(world.effects(), []);
});

test('a reload reaches an instance that follows it', () => {
  const source = (mark: string): string =>
    `effect sign() do\n emitter do\n lifetime = forever\n particle do\n lifetime = 1\n glyph = "${mark}"\n end\n end\n end`;
  const world = worldWith(source('a'));
  world.play('sign', { followsReloads: true });
  world.play('sign', { origin: { x: 1, y: 0 } });
  world.step();
  world.loadSource('test.mote', source('b'));
  world.step();
  assert.deepEqual(shown(world), ['0,0 b', '1,0 a']);
});

test('a reader serves files and imports from under the roots', () => {
  const files: Record<string, string> = { 'fx/main.mote': 'import "../shared/dots"', 'shared/dots.mote': SOURCE };
  const world = mote.createWorld({ reader: (file) => files[file] });
  failure('compile-error', /dots/, () => world.loadFile('fx/main.mote'));
  world.addImportRoot('.');
  assert.deepEqual(world.loadFile('fx/main.mote').files, Object.keys(files));
  assert.equal(failure('file-error', /no file/, () => world.loadFile('none.mote')).diagnostics[0].file, 'none.mote');
  failure('file-error', /no `reader`/, () => mote.createWorld().loadFile('a.mote'));
});

test('what a reader throws comes out of the load, and it cannot call the world', () => {
  const world = mote.createWorld({
    reader: (file) => (file === 'odd' ? assert.fail('no disk') : String(world.counts())),
  });
  assert.throws(() => world.loadFile('odd'), /no disk/);
  failure('not-now', /callback/, () => world.loadFile('other'));
  assert.equal(world.loadSource('a.mote', SOURCE).effects.length, 3);
});

test('loadUrl fetches a chain of imports, and none from outside the root', async (context) => {
  const folder = mkdtempSync(path.join(tmpdir(), 'mote-'));
  mkdirSync(`${folder}/my fx/deep`, { recursive: true });
  writeFileSync(`${folder}/my fx/main.mote`, 'import "deep/middle"\nprint("once")');
  writeFileSync(`${folder}/my fx/deep/middle.mote`, 'import "döts"');
  writeFileSync(`${folder}/my fx/deep/döts.mote`, SOURCE);
  writeFileSync(`${folder}/my fx/up.mote`, 'import "../outside"');
  writeFileSync(`${folder}/outside.mote`, SOURCE);
  const server = await serve({ '/': folder });
  context.after(() => server.close().then(() => rmSync(folder, { recursive: true })));

  for (const base of [server.url, pathToFileURL(`${folder}/`)]) {
    const printed: string[] = [];
    const world = mote.createWorld({ print: (line) => printed.push(line) });
    assert.equal((await world.loadUrl(new URL('my fx/main.mote', base))).files.length, 3);
    assert.deepEqual(printed, ['once']);
    assert.ok(world.findEffect('dot'));
    await assert.rejects(world.loadUrl(new URL('my fx/up.mote', base)), { code: 'compile-error', message: /outside/ });
    await assert.rejects(world.loadUrl(new URL('none.mote', base)), { code: 'file-error', message: /404|ENOENT/ });
  }
});
