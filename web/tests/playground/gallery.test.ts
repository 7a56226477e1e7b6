import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

import { ROOT } from '../browser.ts';
import { eventually, follow, MOVING, pixelsOf, playground, press, sees, SITE, sourceHas } from './support.ts';

const inPage = playground();
const library = readdirSync(path.join(ROOT, 'effects')).map((file) => readFileSync(path.join(ROOT, 'effects', file), 'utf8'));
const everyEffect = library.flatMap((file) => [...file.matchAll(/^effect ([a-z]\w*)/gm)].map(([, name]) => name));

inPage('the gallery has every effect, alive, and one click opens its source', MOVING, async (page) => {
  await sees(page, `${everyEffect.length} effects`);
  assert.deepEqual((await page.locator('.card .name').allTextContents()).sort(), everyEffect.sort());
  const picture = page.locator('.card[href$="/campfire"] .picture');
  const seen = new Set([0]);
  await eventually(async () => assert.ok(seen.add(await pixelsOf(picture)).size > 3));
  await picture.click();
  await sourceHas(page, /effect campfire\(/);
  await sees(page, 'No problems');
});

inPage('search, spaces and families narrow it, and Back returns to the same place', {}, async (page) => {
  const names = (): Promise<string[]> => page.locator('.card .name').allTextContents();
  await page.locator('.card').first().waitFor();
  assert.equal(await page.getByRole('button', { name: 'Hold still' }).getAttribute('aria-pressed'), 'true');
  await page.keyboard.press('/');
  await page.keyboard.type('Frost nova');
  assert.equal((await names())[0], 'frost_nova');
  await page.getByRole('searchbox').fill('lick coals');
  assert.deepEqual(await names(), ['campfire']);
  await page.getByRole('radio', { name: 'Cells' }).click();
  await press(page, 'Show them all');
  await page.getByLabel('Family').selectOption('Classics');
  assert.deepEqual((await names()).sort(), ['bolt', 'explosion', 'pulse']);

  await page.getByLabel('Family').selectOption('');
  const last = page.locator('.card').last();
  await last.focus();
  const scrolled = await page.evaluate(() => scrollY);
  await page.keyboard.press('Enter');
  await follow(page, 'Gallery');
  await page.locator('.cards > :last-child .card:focus').waitFor();
  assert.equal(await page.evaluate(() => scrollY), scrolled);
  assert.equal(await page.locator('.draft').count(), 0);
});

inPage('the manual opens, and the licences are there', {}, async (page) => {
  await press(page, 'Manual');
  await page.getByRole('dialog').getByRole('link', { name: 'reference.md' }).click();
  await sees(page.getByRole('dialog'), 'color_lerp');
  await page.keyboard.press('Escape');
  const address = await page.getByRole('link', { name: 'Licences' }).evaluate((link: HTMLAnchorElement) => link.href);
  const notices = await (await fetch(address)).text();
  for (const name of ['Mote', '@codemirror/view', 'marked', 'fflate', 'gifenc', 'jetbrains-mono', 'Highway', 'pugixml']) assert.ok(notices.includes(name), name);
});

inPage('the policy allows nothing from another site', {}, async (page) => {
  const policy = (await page.locator('meta[http-equiv=Content-Security-Policy]').getAttribute('content')) ?? '';
  assert.match(policy, /^default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/);
  assert.doesNotMatch(policy, /https?:|\*/);
  assert.doesNotMatch(readFileSync(path.join(SITE, 'index.html'), 'utf8'), /(?:src|href)="(?!\.\/)/);
});
