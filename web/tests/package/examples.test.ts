// Each example, with the real library and no bundler.
import { test } from 'node:test';
import { burnTheOrc, seeColor } from './seeing.js';
import { onPage } from './site.js';

const DESKTOP = { viewport: { width: 1000, height: 700 } };

test('roguelike', () => onPage('roguelike/?seed=3', burnTheOrc, DESKTOP));

test('overlay', () =>
  onPage('overlay/', async (page) => {
    await page.getByText('Confetti').press('Enter');
    await seeColor(page, 1000);
  }));

for (const name of ['pixi', 'xterm', 'worker']) {
  test(name, () => onPage(`${name}/`, (page) => seeColor(page, 2000), DESKTOP));
}
