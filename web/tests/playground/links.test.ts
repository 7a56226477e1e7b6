import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { test } from 'node:test';
import { deflateSync } from 'node:zlib';

import { limits, Refusal } from '../../playground/src/project/limits.ts';
import { packLink, unpackLink } from '../../playground/src/project/link.ts';
import { newProject } from '../../playground/src/project/project.ts';
import { goTo, imageOf, isTold, openFiles, patch, playground, press, sees, shareLink, sourceHas, stageShows, withImage, write } from './support.ts';

const inPage = playground();
const packed = (contents: string | Buffer): string => `1.${deflateSync(contents).toString('base64url')}`;
const linkOf = (json: unknown): string => packed(JSON.stringify(json));
const refuses = (link: string, message: RegExp): Promise<void> =>
  assert.rejects(unpackLink(link), (error) => error instanceof Refusal && message.test(error.message));

test('a link gives back its project', async () => {
  const project = { ...newProject('żar.mote', '# ✦\n', new Map([['b.mote', new Uint8Array([35])]])), effect: 'e', parameters: { a: 1, b: [2], c: { x: 1, y: 2 } } };
  const link = (await packLink(project)) ?? '';
  assert.deepEqual(await unpackLink(link), project);
  assert.deepEqual(await unpackLink(`${link}).`), project);
});

test('a link of version 1 stays readable', async () => {
  assert.deepEqual(await unpackLink('1.eJw1yDEKwzAMBdCrhD-bQFZdpekg7G8I1FKwnMn47qVDt8ebMG2EQPfmg0gIf3r-DWtlHptuxU-jldOQUK8PA_J6J9zatXGwB2SuhMg0QiaCLJAjIe6_qtuA4LEreyHW-gJWvSeO'), { ...newProject('a.mote', 'effect a do\nend\n'), scene: { seed: 1, speed: 1, font: 'unicode' } });
});

test('a link that is cut or changed anywhere is refused, or is the same', async () => {
  const link = linkOf({ source: patch('0xff0000') });
  for (let at = 2; at < link.length - 1; at += 3) {
    await refuses(link.slice(0, at), /damaged/);
    const changed = await unpackLink(link.slice(0, at) + (link[at] === 'A' ? 'B' : 'A') + link.slice(at + 1)).catch((error: unknown) => error);
    if (!(changed instanceof Refusal)) assert.deepEqual(changed, await unpackLink(link));
  }
});

test('a link past a limit, or of the wrong shape, is refused', async () => {
  const hugePicture = Buffer.from('89504e470d0a1a0a0000000d494844520000800000008000', 'hex').toString('base64url');
  await refuses(`1.${'A'.repeat(limits.linkLength)}`, /a link may have 1,000,000/);
  await refuses(packed(Buffer.alloc(200 * 2 ** 20)), /unpacks to more than 8 MiB/);
  await refuses(linkOf({ source: 'a'.repeat(limits.sourceBytes + 1) }), /larger than 4 MiB/);
  await refuses(linkOf({ source: '', files: [['a.png', hugePicture]] }), /32768 by 32768 pixels/);
  await refuses(linkOf({ source: '', files: Array(65).fill(['a.mote', '']) }), /more than 64 files/);
  await refuses('2.AAAA', /newer version/);
  for (const json of [null, [], { source: 1 }, { source: '', files: 3 }, { source: '', files: [[1, 2]] }, { source: '', name: 'a.moterec' }]) await refuses(linkOf(json), /damaged/);
  assert.equal((await unpackLink(linkOf({ source: 'a'.repeat(limits.sourceBytes) }))).source.length, limits.sourceBytes);
  assert.equal(await packLink(newProject('a.mote', randomBytes(limits.linkLength).toString('hex'))), undefined);
});

test("a link's file is a source, a recording or a PNG by name, and never stands in for the source", async () => {
  const picture = Buffer.from('89504e470d0a1a0a0000000d494844520000000100000001', 'hex').toString('base64url');
  for (const name of ['index.html', 'a.png.exe', 'png']) await refuses(linkOf({ source: '', files: [[name, picture]] }), /is not a `.mote`/);
  assert.deepEqual([...(await unpackLink(linkOf({ source: '', files: [['A.PNG', picture]] }))).files.keys()], ['A.PNG']);
  for (const name of ['a.mote', 'lib/a.mote']) await refuses(linkOf({ name: 'a.mote', source: '', files: [[name, '']] }), /damaged/);
});

test('what is unsound around a source is dropped', async () => {
  const project = await unpackLink(packed('{"source":"","name":"../x","effect":"a(","scene":7,"parameters":{"__proto__":{"x":1,"y":2},"a":null,"b":["c"],"d":1}}'));
  assert.deepEqual(project, { ...newProject('x.mote', ''), parameters: { d: 1 } });
});

inPage('a shared link opens in another browser with its source, sliders and images', { at: 'new', permissions: ['clipboard-read', 'clipboard-write'] }, async (page) => {
  await write(page, withImage('dot.png'));
  await openFiles(page, { 'dot.png': await imageOf(page, 'yellow') });
  await stageShows(page, 0xffff00);
  await page.getByLabel('tint, in hex').fill('00ffff');
  await press(page, 'Share');
  await press(page, 'Copy link');
  await sees(page, 'Copied');
  const link = await page.evaluate(() => navigator.clipboard.readText());

  const elsewhere = await page.context().browser()?.newPage();
  assert.ok(elsewhere);
  await elsewhere.goto(link);
  await sourceHas(elsewhere, withImage('dot.png'));
  await stageShows(elsewhere, 0x00ff00);
  assert.equal(await shareLink(elsewhere), link);
  await elsewhere.close();
});

inPage("a stranger's markup stays text", { at: 'new' }, async (page) => {
  const markup = '<img src=x onerror="document.title=1"> [link](javascript:alert(1)) ![picture](x.png)';
  await goTo(page, `share/${linkOf({ name: '<b>x.mote', source: `## ${markup}\n${patch('0xff0000')}` })}`);
  await sees(page.locator('.parameters'), markup);
  await page.locator('.cm-line').getByText('patch').hover();
  await sees(page.locator('.cm-tooltip'), '<img src=x');
  assert.equal(await page.locator('img[src^=x], a[href^=javascript], .workbench b').count(), 0);
  assert.equal(await page.title(), '_b_x.mote · Mote');
});

inPage('a link outlasts a failure of the network', {}, async (page) => {
  // In a browser of its own, where a failed request does not fail the test.
  const offline = await page.context().browser()?.newPage({ reducedMotion: 'reduce' });
  assert.ok(offline);
  await offline.route(/projects-.*\.js$/, (route) => route.abort());
  await offline.goto(new URL(`#share/${linkOf({ source: patch('0xff0000') })}`, page.url()).href);
  await sees(offline, 'Reload the page to try again');
  await offline.unrouteAll();
  await offline.reload();
  await sourceHas(offline, patch('0xff0000'));
  await offline.close();
});

inPage('a bad link gets a message, and the work that was open is kept', { at: 'new' }, async (page) => {
  await write(page, patch('0xff0000'));
  const bad: [string, RegExp][] = [
    [`share/${linkOf({ source: patch('0xff00ff') }).slice(0, -9)}`, /damaged, or was cut short/],
    [`share/${packed(Buffer.alloc(500 * 2 ** 20))}`, /unpacks to more than 8 MiB/],
    ['share/%', /damaged/],
    ['effect/no_such', /no effect of that name/],
    ['draft/1', /another browser/],
    ['tutorial/99', /no such step/],
    ['what', /names nothing/],
  ];
  for (const [address, message] of bad) {
    await goTo(page, address);
    await isTold(page, message);
    assert.equal(await page.evaluate(() => location.hash), '');
  }
  await page.getByRole('link', { name: /sparkler.mote/ }).click();
  await sourceHas(page, patch('0xff0000'));
});
