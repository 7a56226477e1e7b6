// Makes the picture that the README and docs/playground.md show: the workbench, over a row of the gallery.
import assert from 'node:assert/strict';
import path from 'node:path';

import { launchChromium, ROOT, serve, visit } from '../browser.ts';
import { eventually, goTo, pixelsOf, sees, SITE } from './support.ts';

const viewport = { width: 1280, height: 720 };
const row = ['explosion', 'campfire', 'chain_lightning', 'fireworks', 'frost_nova', 'portal'];

const [browser, server] = await Promise.all([launchChromium(), serve({ '/': SITE })]);
try {
  // With reduced motion each picture holds its fullest moment, so they come out the same every time.
  const { page } = await visit(browser, `${server.url}#effect/galaxy`, { viewport, reducedMotion: 'reduce' });
  await sees(page, 'No problems');
  await eventually(async () => assert.ok((await pixelsOf(page.locator('.stage-view'))) > 5000));
  const workbench = await page.screenshot();

  const others = `li:not(:has(${row.map((name) => `[href$="/${name}"]`).join(', ')}))`;
  const oneRow = `.gallery { padding: 0 } .cards { grid-template-columns: repeat(6, 1fr); gap: 8px; padding: 0 8px 8px } .cards ${others}, .card .label { display: none }`;
  await page.addStyleTag({ content: oneRow });
  await goTo(page, '');
  for (const name of row) await eventually(async () => assert.ok((await pixelsOf(page.locator(`[href$="/${name}"] .picture`))) > 300));
  const cards = await page.locator('.cards').screenshot();

  const sheet = await browser.newPage({ viewport });
  const images = [workbench, cards].map((png) => `<img style="display: block" src="data:image/png;base64,${png.toString('base64')}">`);
  await sheet.setContent(`<body style="margin: 0">${images.join('')}`);
  await sheet.screenshot({ path: path.join(ROOT, 'docs/images/playground.png'), fullPage: true });
} finally {
  await Promise.all([browser.close(), server.close()]);
}
