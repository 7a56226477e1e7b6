// The tutorial, the keyboard, assistive technology and a phone, in a browser without WebGL2.
import assert from 'node:assert/strict';
import axe from 'axe-core';
import type { Page } from 'playwright-core';

import { downloaded, follow, goTo, patch, PHONE, playground, press, sees, sourceHas, stageShows, write } from './support.ts';

const inPage = playground();

async function passesAxe(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => (window as unknown as { axe: typeof axe }).axe.run());
  assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`)), []);
}

async function tabTo(page: Page, selector: string, key = 'Tab'): Promise<void> {
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press(key);
    if (await page.locator(`${selector}:focus`).count()) return;
  }
  assert.fail(`${key} never reaches ${selector}`);
}

inPage('the tutorial runs step by step, and keeps changes to each', {}, async (page) => {
  await follow(page, 'Take the tutorial');
  await sees(page, 'Step 1 of 6');
  await write(page, patch('0xff0000'));
  for (const [step, added] of [/count = 180/, /walls = :stop/, /shared done/, /hot :: color/, /effect frost/].entries()) {
    await follow(page, 'Next');
    await sees(page, `Step ${step + 2} of 6`);
    await sourceHas(page, added);
    await sees(page, 'No problems');
    await page.getByRole('heading', { name: step < 4 ? 'boom' : 'frost', exact: true }).waitFor();
  }
  await follow(page, /^Step 1/);
  await stageShows(page, 0xff0000);
  await press(page, 'Reset this step');
  await sourceHas(page, /glyph = "\*"/);
});

inPage('an effect is found, changed and exported by keyboard alone', {}, async (page) => {
  await page.locator('.card').first().waitFor();
  await tabTo(page, '[type=search]');
  await page.keyboard.type('campfire\n');
  await page.keyboard.press('Enter');
  await page.getByRole('slider', { name: 'size' }).waitFor();
  await tabTo(page, '.cm-content');
  await page.keyboard.type('# mine\n');
  await page.keyboard.press('Escape');
  await tabTo(page, '[aria-label=size]');
  await page.keyboard.press('ArrowRight');
  await tabTo(page, 'button:has-text("Write to source")', 'Shift+Tab');
  await page.keyboard.press('Enter');
  await tabTo(page, '.cm-content', 'Shift+Tab');
  await page.keyboard.press('Escape');
  await tabTo(page, 'button:has-text("Export")', 'Shift+Tab');
  await page.keyboard.press('Enter');
  await tabTo(page, 'button:has-text("Download")');
  const { bytes } = await downloaded(page, () => page.keyboard.press('Enter'));
  assert.match(bytes.toString(), /^# mine\neffect campfire.*size = 1\.01\)/m);
});

inPage('each page and dialog passes the axe rules', { at: 'tutorial/5' }, async (page) => {
  await page.getByRole('slider', { name: 'size' }).waitFor();
  await write(page, patch('0xff0000').replace('fg = tint', 'fg = tnit'));
  await sees(page, '1 error');
  await passesAxe(page);
  for (const name of ['Export', 'Share', 'Manual']) {
    await press(page, name);
    await page.getByRole('dialog', { name }).waitFor();
    await passesAxe(page);
    await page.keyboard.press('Escape');
  }
  await goTo(page, '');
  await page.getByRole('searchbox').fill('frost');
  await page.locator('.card').first().waitFor();
  await passesAxe(page);
});

inPage('on a phone all of it fits, and the stage stays in view', PHONE, async (page) => {
  const fits = async (): Promise<void> => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  await page.locator('.card').first().waitFor();
  await fits();
  await page.locator('.card').first().tap();
  await page.getByRole('radio', { name: 'Source' }).tap();
  await write(page, patch('0xff0000'));
  await stageShows(page, 0xff0000);
  await fits();
  // As when the keyboard comes up.
  await page.setViewportSize({ ...PHONE.viewport, height: 420 });
  assert.ok(((await page.locator('.source .code').boundingBox())?.height ?? 0) > 200);
  await stageShows(page, 0xff0000);
  await page.setViewportSize(PHONE.viewport);
  await page.getByRole('radio', { name: 'Tune' }).tap();
  await page.getByRole('slider', { name: 'tint, hue' }).fill('240');
  await stageShows(page, 0x0000ff);
  for (const control of await page.locator('.workbench :is(button, a, input):visible').all()) {
    const box = await control.boundingBox();
    assert.ok(box && box.x >= 0 && box.x + box.width <= PHONE.viewport.width, await control.evaluate((element) => element.outerHTML));
  }
  await goTo(page, 'tutorial/2');
  await page.getByRole('link', { name: 'Next' }).tap();
  await sees(page, 'Step 3 of 6');
  await fits();
});
