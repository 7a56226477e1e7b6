import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { effectAt, launchOf, playArguments, programFor } from '../src/command';
import { namesIn, read } from './checkout';

test('the setting names a program on the PATH, in the workspace or at home', () => {
  assert.equal(programFor(' ', '/game'), 'mote');
  assert.equal(programFor('mote-next', '/game'), 'mote-next');
  assert.equal(programFor('build/mote', '/game'), resolve('/game/build/mote'));
  assert.equal(programFor('/opt/my tools/mote', '/game'), resolve('/opt/my tools/mote'));
  assert.equal(programFor('~/bin/mote', undefined), join(homedir(), 'bin/mote'));
});

test('the program starts at home, and not in the workspace', () => {
  const { command, args, options } = launchOf(process.execPath, ['-p', 'process.cwd()']);
  assert.equal(realpathSync(execFileSync(command, args, options).toString().trim()), realpathSync(homedir()));
});

test('the previewer plays the effect that the cursor is in', () => {
  const lines: [text: string, effect?: string][] = [
    ['import "std"'],
    ['## First.', 'one'],
    ['effect one do', 'one'],
    ['  start pulse()', 'one'],
    ['end', 'one'],
    ['## Second,', '_two'],
    ['## at length.', '_two'],
    ['effect _two = one()', '_two'],
    ['def on_draw() do'],
    ['  effect = 1'],
    ['end'],
  ];
  const source = lines.map(([text]) => text).join('\r\n');
  lines.forEach(([text, effect], line) => assert.equal(effectAt(source, line), effect, text));
  assert.deepEqual(playArguments('/a b/fx.mote', 'one', ['--window']), ['play', '/a b/fx.mote:one', '--window']);
  assert.deepEqual(playArguments('/fx.mote', undefined, []), ['play', '/fx.mote']);
});

test('typing indents as the formatter does', () => {
  const { indentationRules: rules } = JSON.parse(read('editors/vscode/language-configuration.json')) as {
    indentationRules: { increaseIndentPattern: string; decreaseIndentPattern: string };
  };
  const opens = new RegExp(rules.increaseIndentPattern);
  const closes = new RegExp(rules.decreaseIndentPattern);
  assert.match('if glyph == "#" do # why', opens);
  assert.doesNotMatch('x = 1 # what to do', opens);
  let indent = 0;
  for (const line of read('examples/sparks.mote').split('\n')) {
    if (closes.test(line)) indent -= 2;
    if (line !== '') assert.equal(line.search(/\S/), indent, line);
    if (opens.test(line)) indent += 2;
  }
});

test('the manifest has the version of the engine, and the commands of the code', () => {
  const manifest = JSON.parse(read('editors/vscode/package.json')) as {
    version: string;
    contributes: { commands: { command: string }[] };
  };
  const parts = read('include/mote/mote.h').matchAll(/^#define MOTE_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)/gm);
  assert.equal(manifest.version, Array.from(parts, (part) => part[1]).join('.'));
  assert.deepEqual(
    manifest.contributes.commands.map(({ command }) => command),
    namesIn(read('editors/vscode/src/extension.ts'), /registerCommand\('([\w.]+)'/g),
  );
});
