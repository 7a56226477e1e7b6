// What differs in mote.wasm from a native build: its stack, its 32-bit addresses, and what stands in for a system.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { loadMote, MoteError, type WorldOptions } from 'mote-particles';

const root = join(import.meta.dirname, '../../..');
const wasm = readFileSync(join(root, 'build-web/wasm/mote.wasm'));
const mote = await loadMote({ wasm });

/** `$` is the number of the repeat, and `&` the next. */
function times(count: number, text: string): string {
  const repeat = (_: unknown, i: number): string => text.replaceAll('$', String(i)).replaceAll('&', String(i + 1));
  return Array.from({ length: count }, repeat).join('');
}

function load(source: string, options: WorldOptions = {}): void {
  const world = mote.createWorld(options);
  try {
    world.loadSource('fx/a.mote', source);
  } finally {
    world.dispose();
  }
}

test('it imports nothing but its callbacks', () => {
  const modules = WebAssembly.Module.imports(new WebAssembly.Module(wasm)).map((each) => each.module);
  assert.deepEqual([...new Set(modules)], ['mote']);
});

const inParticle = (code: string): string => `effect e do emitter do particle do\n${code}\nend end end\n`;
const DEEPEST: [string, number, (n: number) => string][] = [
  ['brackets', 200, (n) => `x = ${times(n, '(')}1${times(n, ')')}`],
  ['calls', 200, (n) => `x = ${times(n, 'abs(')}1${times(n, ')')}`],
  ['blocks', 200, (n) => times(n, 'if true do\n') + times(n, 'end\n')],
  ['strings', 200, (n) => `x = ${times(n, '"#{')}1${times(n, '}"')}`],
  ['operators', 597, (n) => `x = 1${times(n, ' + 1')}`],
  ['pipes', 597, (n) => `x = 1${times(n, ' |> abs')}`],
  ['else ifs', 597, (n) => `if true do\n${times(n, 'else if false do\n')}end`],
  ['emitters', 199, (n) => `effect e do\n${times(n, 'emitter do\n')}${times(n + 1, 'end\n')}`],
  ['operators in a particle', 580, (n) => inParticle(`size = rand()${times(n, ' + rand()')}`)],
  ['inlined calls', 290, (n) => `${inParticle('size = f0()')}${times(n, 'def f$() do f&() end\n')}def f${String(n)}() do rand() end`],
];

for (const [name, most, source] of DEEPEST) {
  test(`its stack holds the deepest ${name}, and deeper ones are refused`, () => {
    load(source(most));
    assert.throws(() => {
      load(source(5000));
    }, MoteError);
  });
}

test('capacities that 32 bits cannot reach are out of memory, and leave the engine whole', () => {
  const most = 2 ** 31;
  const wide = `effect wide do\n${times(100, 'shared v$ = rand()\n')}end\n`;
  const source = `${wide}${inParticle('shape = :ribbon')}print(1)\n`;
  for (const options of [
    { particles: 2 ** 28 },
    { instances: 2 ** 24, emitters: 2 ** 24 },
    { emitters: 2 ** 23 },
    { stackBytes: most, frameBytes: most },
    { stackBytes: most, frameBytes: most, scriptBytes: most, persistentBytes: most },
    { recordingBytes: most },
  ]) {
    assert.throws(
      () => {
        load(source, options);
      },
      { code: 'out-of-memory' },
      JSON.stringify(options),
    );
  }
  load(source);
});

test('a script prints floats as it does natively', () => {
  const lines: string[] = [];
  const values = '0.1, -0.0, 100000.0, 1000000.0, 999999.5, 0.0001, 0.00001234, 0.5 / 3.0, 5e-324, -1e308 * 10.0';
  load(`for x in [${values}] do print(x) end`, { print: (line) => lines.push(line) });
  assert.equal(lines.join(' '), '0.1 -0 100000 1e+06 1e+06 0.0001 1.234e-05 0.166667 4.94066e-324 -inf');
});

test('imports come only from under the folder of their source', () => {
  const reader = (): string => 'effect part do end\n';
  for (const name of ['part', 'below/part', '../fx/part']) load(`import "${name}"`, { reader });
  for (const name of ['../part', '../fx2/part', '../../fx/part']) {
    assert.throws(() => {
      load(`import "${name}"`, { reader });
    }, /outside the folders/);
  }
});

test('a recording that was started natively in the midst of a run replays to the same hash', () => {
  const name = 'tests/golden/midway.moterec';
  const world = mote.createWorld();
  world.replay(readFileSync(join(root, name)));
  world.seek(Number.MAX_SAFE_INTEGER);
  const line = `${name} ${world.hash().toString(16).padStart(16, '0')}`;
  assert.ok(readFileSync(join(root, 'tests/golden/edges.txt'), 'utf8').split('\n').includes(line), line);
  world.dispose();
});
