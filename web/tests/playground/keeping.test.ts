// Work is never lost.
import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';

import { eventually, follow, goTo, imageOf, openFiles, patch, playground, press, sees, shareLink, sourceHas, stageShows, withImage, write } from './support.ts';

const inPage = playground();
const [RED, GREEN, BLUE] = ['0xff0000', '0x00ff00', '0x0000ff'].map(patch);

async function draftsOf(page: Page): Promise<string[]> {
  await follow(page, 'Gallery');
  await page.locator('.draft').first().waitFor();
  return page.locator('.draft a :first-child').allTextContents();
}

inPage('a reload straight after a keystroke keeps the source, the sliders, the images and the stage', { at: 'effect/campfire' }, async (page) => {
  await write(page, withImage('dot.png'));
  await openFiles(page, { 'dot.png': await imageOf(page, 'yellow') });
  await stageShows(page, 0xffff00);
  await page.getByLabel('tint, in hex').fill('ff00ff');
  const plain = await shareLink(page);
  await page.locator('.stage-pane').click({ position: { x: 300, y: 200 } });
  const aimed = await shareLink(page);
  assert.notEqual(aimed, plain);
  await page.reload();
  await stageShows(page, 0xff0000);
  assert.equal(await shareLink(page), aimed);

  await page.getByRole('textbox', { name: 'Source' }).press('Control+End');
  await page.keyboard.type('# last');
  await page.reload();
  await sourceHas(page, /# last$/);
});

inPage('another effect, a link and the Back button leave a draft alone', { at: 'effect/bolt' }, async (page) => {
  await write(page, GREEN);
  const link = await shareLink(page);
  await write(page, RED);
  await goTo(page, 'effect/bolt');
  await sourceHas(page, /effect bolt/);
  await page.goBack();
  await sourceHas(page, RED);

  await page.goto(link);
  await sourceHas(page, GREEN);
  await write(page, BLUE);
  await page.getByLabel('File name').fill('mine');
  await page.keyboard.press('Enter');
  assert.deepEqual(await draftsOf(page), ['mine.mote', 'bolt.mote']);

  await press(page, 'Delete bolt.mote');
  assert.equal(await page.locator('.draft').count(), 1);
  await press(page, 'Undo');
  await follow(page, /^bolt.mote/);
  await sourceHas(page, RED);
});

/** The page's new address reaches the driver some time after the keystroke that made the draft. */
async function secondTab(page: Page): Promise<Page> {
  await page.waitForURL(/#draft\//);
  const other = await page.context().newPage();
  await other.goto(page.url());
  return other;
}

inPage('two tabs follow each other, and one hears that the other has deleted their draft', { at: 'new' }, async (page) => {
  await write(page, RED);
  const other = await secondTab(page);
  await sourceHas(other, RED);
  await write(other, GREEN);
  await sourceHas(page, GREEN);
  await write(page, BLUE);
  await sourceHas(other, BLUE);
  assert.deepEqual(await draftsOf(page), ['sparkler.mote']);

  await press(page, 'Delete sparkler.mote');
  await sees(other, 'Not saved');
  await press(other, 'Keep it');
  await sees(other, 'Saved in this browser');
  await follow(page, /^sparkler.mote/);
  await sourceHas(page, BLUE);
});

const deaf = (): void => addEventListener('storage', (event) => event.stopImmediatePropagation());

inPage('a tab that missed the news overwrites nothing', { at: 'new', prepare: deaf }, async (page) => {
  await write(page, RED);
  const other = await secondTab(page);
  await sourceHas(other, RED);
  await write(other, GREEN);
  await eventually(async () => assert.match(await page.evaluate(() => JSON.stringify(localStorage)), /0x00ff00/));
  await write(page, BLUE);
  await sees(page, 'Both versions are kept');
  await Promise.all([page.reload(), other.reload()]);
  await sourceHas(page, BLUE);
  await sourceHas(other, GREEN);
});

async function holdsWorkInMemory(page: Page): Promise<void> {
  await write(page, RED);
  await sees(page, 'storage is full or blocked');
  await sees(page, 'Not saved');
  await draftsOf(page);
  await follow(page, /^sparkler.mote/);
  await sourceHas(page, RED);
  const asked = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  const question = await asked;
  assert.equal(question.type(), 'beforeunload');
  await question.dismiss();
}

inPage('full storage is said, and saving resumes when there is room', { at: 'new' }, async (page) => {
  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, 'x'.repeat(size));
      } catch {
        // A smaller piece may still fit.
      }
    }
  });
  await holdsWorkInMemory(page);
  await page.evaluate(() => localStorage.clear());
  await write(page, GREEN);
  await sees(page, 'Saved in this browser');
  assert.equal(await page.getByText('storage is full').count(), 0);
  await page.reload();
  await sourceHas(page, GREEN);
});

function blockStorage(): void {
  for (const name of ['localStorage', 'indexedDB']) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException('Access is denied', 'SecurityError');
      },
    });
  }
}

inPage('blocked storage is said, and the page still works', { at: 'new', prepare: blockStorage }, holdsWorkInMemory);

function failWhenAsked(): void {
  const open = indexedDB.open.bind(indexedDB);
  indexedDB.open = (name) => {
    if (sessionStorage.getItem('fail')) throw new DOMException('Connection lost', 'UnknownError');
    return open(name);
  };
}

inPage('a file that storage fails to give is said, and outlasts a save', { at: 'new', prepare: failWhenAsked }, async (page) => {
  await write(page, withImage('dot.png'));
  await openFiles(page, { 'dot.png': await imageOf(page, 'blue') });
  await stageShows(page, 0x0000ff);
  await page.evaluate(() => sessionStorage.setItem('fail', 'yes'));
  await page.reload();
  await sees(page, 'storage failed to give dot.png');
  await write(page, `${withImage('dot.png')}# Changed.`);
  await sees(page, 'Saved in this browser');

  // With no reload, so that the failed connection must be made again.
  const draft = new URL(page.url()).hash;
  await page.evaluate(() => sessionStorage.clear());
  await goTo(page, 'new');
  await sourceHas(page, /sparkler/);
  await goTo(page, draft);
  await sourceHas(page, /# Changed/);
  await stageShows(page, 0x0000ff);
});

function storeOldDrafts(): void {
  const project = '{"name":"old.mote","source":"effect old(size = 1.0) do\\nend\\n","parameters":{"size":2.5},"scene":{"seed":0,"speed":1,"font":"unicode"}}';
  localStorage.setItem('mote/draft/old', `{"version":1,"project":${project},"changed":1,"revision":"a","fileKeys":[]}`);
  ['{', 'null', '{"project":{"source":""},"fileKeys":7}'].forEach((text, index) => localStorage.setItem(`mote/draft/${index}`, text));
}

inPage('a draft of version 1 opens, and damaged ones do not hide it', { prepare: storeOldDrafts }, async (page) => {
  await page.locator('.draft').waitFor();
  await follow(page, /^old.mote/);
  await sourceHas(page, 'effect old(size = 1.0) do\nend\n');
  assert.equal(await page.getByLabel('size, exactly').inputValue(), '2.5');
});
