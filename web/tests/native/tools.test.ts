// mote-tools.wasm, against the native command where that is built.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';

import { loadTools } from '../../native/tools.ts';

const root = join(import.meta.dirname, '../../..');
const command = process.env['MOTE_COMMAND'] ?? join(root, 'build/mote');
const samples = join(root, 'tests/import/files');
const code = readFileSync(join(root, 'build-web/wasm/mote-tools.wasm'));
const tools = await loadTools(code);
const beside = readdirSync(samples).map((name) => ({ name, bytes: readFileSync(join(samples, name)) }));
const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

const FORMATS = { 'embers.pex': 'pex', 'torch.p': 'libgdx', 'whirl.plist': 'plist', 'whirl_binary.plist': 'plist' };

for (const [name, format] of Object.entries(FORMATS)) {
  test(`${name} imports as it does with the command`, { skip: !existsSync(command) && 'it is not built' }, (t) => {
    const folder = mkdtempSync(join(tmpdir(), 'mote-'));
    t.after(() => {
      rmSync(folder, { recursive: true });
    });
    execFileSync(command, ['import', join(samples, name), '-o', join(folder, 'made.mote')], { stdio: 'pipe' });
    const bytes = readFileSync(join(samples, name));
    const imported = tools.importEffect(name, bytes, { beside, effectName: 'made' });
    assert.equal(tools.identify(name, bytes), format);
    assert.equal(imported.source, readFileSync(join(folder, 'made.mote'), 'utf8'));
    assert.deepEqual(['made.mote', ...imported.images.map((image) => image.name)].sort(), readdirSync(folder).sort());
    for (const image of imported.images) {
      assert.ok(readFileSync(join(folder, image.name)).equals(image.bytes), image.name);
    }
  });
}

function withTexture(bytes: Uint8Array): ReturnType<typeof tools.importEffect> {
  const texture = `<texture name="t.png" data="${Buffer.from(bytes).toString('base64')}"/>`;
  const pex = readFileSync(join(samples, 'embers.pex'), 'utf8').replace(/<texture[^>]*>/, texture);
  return tools.importEffect('embers.pex', encode(pex));
}

test('a TIFF becomes a PNG, and a damaged image a warning', () => {
  const [image] = withTexture(readFileSync(join(samples, 'swatch.tiff'))).images;
  assert.ok(image);
  assert.equal(Buffer.from(image.bytes.subarray(1, 4)).toString(), 'PNG');
  // libpng gives up with a longjmp.
  const damaged = withTexture(image.bytes.subarray(0, 50));
  assert.notEqual(damaged.source, '');
  assert.match(damaged.diagnostics.map((diagnostic) => diagnostic.message).join('\n'), /is damaged/);
});

test('a damaged file gets an error with its place', () => {
  const { source, diagnostics } = tools.importEffect('bad.pex', encode('<particleEmitterConfig>\n<speed value='));
  assert.equal(source, '');
  assert.deepEqual(
    diagnostics.map(({ severity, line }) => ({ severity, line })),
    [{ severity: 'error', line: 2 }],
  );
  assert.equal(tools.identify('a.mote', encode('effect a do end\n')), 'unknown');
});

interface Message {
  method?: string;
  params?: { uri: string; diagnostics: { message: string }[] };
}

function send(method: string, params: object, id?: number): Message[] {
  return tools.lsp(JSON.stringify({ jsonrpc: '2.0', id, method, params })).map((text) => JSON.parse(text) as Message);
}

function errorsOf(name: string, text: string): string[] {
  const uri = `file:///${name}.mote`;
  return send('textDocument/didOpen', { textDocument: { uri, languageId: 'mote', version: 1, text } })
    .filter((message) => message.params?.uri === uri)
    .flatMap((message) => message.params?.diagnostics.map((diagnostic) => diagnostic.message) ?? []);
}

test('the server checks sources, with the files that it was given', () => {
  send('initialize', { capabilities: {} }, 1);
  send('initialized', {});
  assert.match(errorsOf('lost', 'import "part"\neffect a = b()\n').join('\n'), /part/);
  tools.setFile('/part.mote', 'effect b do end\n');
  assert.deepEqual(errorsOf('found', 'import "part"\neffect a = b()\n'), []);
  assert.deepEqual(errorsOf('deep', `print(${'abs('.repeat(198)}1${')'.repeat(198)})\n`), []);
  assert.match(errorsOf('deeper', `x = ${'('.repeat(100_000)}`).join('\n'), /nested more than 200/);
  assert.match(tools.lsp('{"jsonrpc":').join(), /-32700/);
});
