import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';

import { ROOT } from '../browser.ts';
import { imageOf, isTold, openFiles, patch, playground, press, runPython, sees, sourceHas, stageShows, withImage, write } from './support.ts';

const inPage = playground();
const RED = patch('0xff0000');
const sample = (name: string): Buffer => readFileSync(path.join(ROOT, 'tests/import/files', name));

inPage('a source that is dropped on the editor opens, however it was saved', { at: 'new' }, async (page) => {
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], 'PATCH.MOTE'));
    return transfer;
  }, [...Buffer.from(`\ufeff${RED.replaceAll('\n', '\r\n')}`, 'utf16le')]);
  await page.locator('.cm-content').dispatchEvent('dragover', { dataTransfer });
  await sees(page, 'Drop it here');
  await page.locator('.cm-content').dispatchEvent('drop', { dataTransfer });
  await sourceHas(page, RED);
  await stageShows(page, 0xff0000);
  assert.equal(await page.getByLabel('File name').inputValue(), 'PATCH.mote');
});

inPage('a source gets what it imports, with it or later', { at: 'new' }, async (page) => {
  const variant = 'import "base"\n\neffect blue = patch(tint: 0x0000ff)\n';
  await openFiles(page, { 'base.mote': RED, 'blue.mote': variant });
  await sourceHas(page, variant);
  await stageShows(page, 0x0000ff);
  await sees(page, 'No problems');
  await press(page, 'Remove base.mote');
  await sees(page, /\d errors?/);
  await openFiles(page, { 'base.mote': RED });
  await sees(page, 'No problems');
  await sourceHas(page, variant);
});

inPage("imports from folders, and a companion's own, are dropped one by one", { at: 'new' }, async (page) => {
  const variant = 'import "lib/colors"\n\neffect blue = patch(tint: 0x0000ff)\n';
  await write(page, variant);
  await openFiles(page, { 'colors.mote': 'import "deep/base"\n' });
  await sees(page, 'Added colors.mote');
  await openFiles(page, { 'base.mote': RED });
  await stageShows(page, 0x0000ff);
  await sees(page, 'No problems');
  await write(page, 'effect');
  await sees(page, /\d errors?/);
  await write(page, variant.replace('lib', 'other'));
  await sees(page, 'No problems');
});

inPage('an image makes an effect, or fills the place that a source has for it', {}, async (page) => {
  await openFiles(page, { 'my #1.jpg': await imageOf(page, 'lime', 'image/jpeg') });
  await sourceHas(page, /image.file = "my \\#1.png"/);
  await stageShows(page, 0x00ff00);
  await write(page, withImage('art/dot.png'));
  await sees(page, 'art/dot.png is missing');
  await openFiles(page, { 'dot.png': await imageOf(page, 'blue') });
  await stageShows(page, 0x0000ff);
});

inPage("other tools' particle files are imported, with their images", { at: 'new' }, async (page) => {
  await openFiles(page, { 'embers.pex': sample('embers.pex') });
  await sourceHas(page, /Imported from `embers.pex`/);
  await sees(page.getByRole('list', { name: 'Files' }), 'embers.png');
  await sees(page, 'No problems');

  await openFiles(page, { 'whirl.plist': sample('whirl_binary.plist') });
  await sourceHas(page, /Imported from `whirl.plist`/);
  await page.keyboard.press('Escape');

  const torch = sample('torch.p').toString().replace(/\S+\.png/g, 'flame.png');
  await openFiles(page, { 'torch.p': torch });
  await isTold(page, /flame.png.*open them together/s);
  await openFiles(page, { 'torch.p': torch, 'flame.png': await imageOf(page, 'white') });
  await sees(page.getByRole('list', { name: 'Files' }), 'flame.png');
  await sourceHas(page, /image.file = "flame.png"/);
});

inPage('a recording made natively replays, also after a reload', { at: 'new' }, async (page) => {
  const recording = runPython(`
import mote, sys
world = mote.World(recording_bytes=1 << 20)
world.load_source("patch.mote", ${JSON.stringify(RED)})
world.play("patch", origin=(200, 200), target=(300, 200))
for tick in range(100):
    world.step()
sys.stdout.buffer.write(world.get_recording())`);

  await openFiles(page, { 'fight.moterec': recording.subarray(0, -20) });
  await isTold(page, /cut short|damaged/);
  await sourceHas(page, /effect sparkler/);
  await openFiles(page, { 'fight.moterec': recording });
  await stageShows(page, 0xff0000);
  await page.reload();
  await stageShows(page, 0xff0000);
});

inPage('a damaged or huge file gets a message, and changes nothing', { at: 'new' }, async (page) => {
  await write(page, RED);
  const png = await imageOf(page, 'red');
  const huge = Buffer.from(png);
  huge.writeUInt32BE(30_000, 16);
  const bad: [Record<string, string | Uint8Array>, RegExp][] = [
    [{ 'a.mote': '' }, /a.mote is empty/],
    [{ 'a.mote': new Uint8Array(99) }, /is not text/],
    [{ 'a.mote': '#'.repeat(5 * 2 ** 20) }, /is 5 MiB, and a source may have 4 MiB/],
    [{ 'a.moterec': new Uint8Array(17 * 2 ** 20) }, /is 17 MiB, and a file may have 16 MiB/],
    [{ 'a.png': png.subarray(0, 40) }, /a.png is damaged/],
    [{ 'a.png': 'not one' }, /a.png is damaged/],
    [{ 'a.mote': RED, 'a.png': huge }, /30000 by 16 pixels/],
    [{ 'a.pex': sample('embers.pex').subarray(0, 200) }, /a.pex/],
    [{ 'a.zip': 'PK\x03\x04' }, /Unpack it/],
    [{ 'a.pdf': '%PDF-1.4' }, /does not know/],
  ];
  for (const [files, message] of bad) {
    await openFiles(page, files);
    await isTold(page, message);
  }
  await sourceHas(page, RED);
  assert.equal(await page.evaluate(() => localStorage.length), 1);
});
