import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after } from 'node:test';
import { buildSync } from 'esbuild';
import { unzipSync } from 'fflate';
import type { Page } from 'playwright-core';

import { ROOT } from '../browser.ts';
import { downloaded, eventually, imageOf, NATIVE, openFiles, patch, pixelsOf, playground, press, runPython, sees, stageShows, withImage, write } from './support.ts';

const game = mkdtempSync(path.join(tmpdir(), 'mote-'));
const inPage = playground({ webgl: true, folders: { '/game/': game } });
after(() => rmSync(game, { recursive: true }));

inPage("the file has the sliders' values, and the GIF shows them", { at: 'new' }, async (page) => {
  await write(page, patch('0xff0000'));
  await stageShows(page, 0xff0000);
  await page.getByLabel('tint, in hex').fill('00ff00');
  await press(page, 'Export');
  const file = await downloaded(page, () => press(page, 'Download sparkler.mote'));
  assert.deepEqual([file.name, file.bytes.toString()], ['sparkler.mote', patch('0x00ff00')]);

  const gif = await downloaded(page, () => press(page, 'Make a GIF'));
  assert.deepEqual([gif.name, gif.bytes.toString('latin1', 0, 6)], ['patch.gif', 'GIF89a']);
  const greenPixels = await page.evaluate(async (bytes) => {
    const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const context = new OffscreenCanvas(64, 64).getContext('2d') as OffscreenCanvasRenderingContext2D;
    context.drawImage(bitmap, 0, 0, 64, 64);
    return new Uint32Array(context.getImageData(0, 0, 64, 64).data.buffer).filter((pixel) => (pixel & 0xe0e0e0) === 0x00e000).length;
  }, [...gif.bytes]);
  assert.ok(greenPixels > 20);
});

inPage('an effect with an image goes as a zip, which its program plays', { at: 'new' }, async (page) => {
  const image = await imageOf(page, 'blue');
  await openFiles(page, { 'dotted.mote': withImage('art/dot.png'), 'dot.png': image });
  await stageShows(page, 0x0000ff);
  const { name, bytes } = await downloaded(page, () => page.keyboard.press('Control+s'));
  const files = unzipSync(bytes);
  assert.equal(name, 'dotted.zip');
  assert.equal(Buffer.from(files['dotted.mote']).toString(), withImage('art/dot.png'));
  assert.deepEqual(Buffer.from(files['art/dot.png']), image);

  mkdirSync(path.join(game, 'art'));
  for (const [file, contents] of Object.entries(files)) writeFileSync(path.join(game, file), contents);
  await press(page, 'Export');
  await runJavaScript(page, await codeIn(page, 'JavaScript'));
  await eventually(async () => assert.ok((await pixelsOf(page.locator('canvas'), 0x0000ff)) > 400));
});

inPage("a recording's program draws an image that it names only midway", { at: 'new' }, async (page) => {
  const recording = runPython(`
import mote, sys
world = mote.World(recording_bytes=1 << 20)
world.step()
world.load_source("game/dotted.mote", ${JSON.stringify(withImage('art/spot.png'))})
world.play("patch", origin=(200, 200), target=(300, 200))
for tick in range(100):
    world.step()
sys.stdout.buffer.write(world.get_recording())`);
  await openFiles(page, { 'fight.moterec': recording, 'spot.png': await imageOf(page, 'blue') });
  await stageShows(page, 0x0000ff);
  const { bytes } = await downloaded(page, () => page.keyboard.press('Control+s'));
  for (const [file, contents] of Object.entries(unzipSync(bytes))) writeFileSync(path.join(game, file), contents);
  await press(page, 'Export');
  await runJavaScript(page, await codeIn(page, 'JavaScript'));
  await eventually(async () => assert.ok((await pixelsOf(page.locator('canvas'), 0x0000ff)) > 400));
});

async function codeIn(page: Page, language: string): Promise<string> {
  await page.getByRole('radio', { name: language, exact: true }).click();
  return (await page.getByRole('region', { name: 'Code' }).textContent()) ?? '';
}

/** The code with `probe` in place of the comment that says where a game shows the screen. */
function probed(code: string, probe: string): string {
  const place = /(?:\/\*|#) Your game shows.*/;
  assert.match(code, place);
  return code.replace(place, probe);
}

function runC(code: string): string {
  const probe = 'for (size_t i = 0; i < sizeof screen; ++i) if (((char*)screen)[i]) { puts("drawn"); break; }';
  const libraries = [`-L${NATIVE}`, `-Wl,-rpath,${NATIVE}`, '-lmote'];
  execFileSync('cc', ['-std=c99', '-Wall', '-Werror', `-I${ROOT}/include`, '-x', 'c', '-', '-o', 'play', ...libraries], { cwd: game, input: probed(code, probe) });
  return execFileSync('./play', { cwd: game, encoding: 'utf8' });
}

async function runJavaScript(page: Page, code: string): Promise<void> {
  const probe = `
    requestAnimationFrame(function look() {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const lit = copy.getImageData(0, 0, canvas.width, canvas.height).data.some((byte, at) => at % 4 < 3 && byte > 60);
      if (lit) document.title = "drawn"; else requestAnimationFrame(look);
    });`;
  const alias = { 'mote-particles': path.join(ROOT, 'web/package/src/index.ts') };
  buildSync({ stdin: { contents: code + probe, resolveDir: game }, alias, bundle: true, format: 'esm', outfile: path.join(game, 'code/play.js') });
  copyFileSync(path.join(ROOT, 'build-web/wasm/mote.wasm.lzma'), path.join(game, 'mote.wasm.lzma'));
  writeFileSync(path.join(game, 'index.html'), '<body><script type="module" src="code/play.js"></script>');
  await page.goto(new URL('/game/', page.url()).href);
  await eventually(async () => assert.equal(await page.title(), 'drawn'));
}

inPage("the programs for a script play the library's effects", { at: 'new' }, async (page) => {
  const script = 'play(:fireworks, vec2(320, 240))\n';
  await write(page, script);
  await sees(page, 'No problems');
  await press(page, 'Export');
  writeFileSync(path.join(game, 'sparkler.mote'), script);
  assert.match(runC(await codeIn(page, 'C')), /[1-9]\d* particles/);
  assert.match(runPython(await codeIn(page, 'Python'), game).toString(), /[1-9]\d* particles/);
  await runJavaScript(page, await codeIn(page, 'JavaScript'));
});

for (const at of ['effect/explosion', 'effect/campfire', 'effect/decrypt', 'example/sparks']) {
  inPage(`the programs for ${at} draw it, in C, Python and JavaScript`, { at }, async (page) => {
    await page.getByLabel('File name').fill("it's 100% #1");
    await page.keyboard.press('Enter');
    await press(page, 'Export');
    await sees(page, 'A game loads it as it is');
    const { name, bytes } = await downloaded(page, () => press(page, /^Download/));
    writeFileSync(path.join(game, name), bytes);
    assert.match(runC(await codeIn(page, 'C')), /drawn/);
    const python = probed(await codeIn(page, 'Python'), 'print("drawn" if screen != bytes(len(screen)) else "")');
    assert.match(runPython(python, game).toString(), /drawn/);
    await runJavaScript(page, await codeIn(page, 'JavaScript'));
  });
}
