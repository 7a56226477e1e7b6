// Runs each `js` sample of the manual and the package's README in Chromium, and in Node too if it needs no page.
// A line that ends in `console.log(...); // text` must print that text. A sample that prints nothing must show colour.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../browser.js';
import { seeColor } from './seeing.js';
import { folder, onPage } from './site.js';

copyFileSync(path.join(ROOT, 'examples/blast.mote'), path.join(folder, 'blast.mote'));
const BODY = '<canvas width="640" height="400"></canvas><main style="position: fixed; top: 0"></main>';

for (const manual of ['docs/javascript.md', 'web/package/README.md']) {
  const text = readFileSync(path.join(ROOT, manual), 'utf8');
  for (const { 1: language, 2: code, index } of text.matchAll(/^```(js|html)\n(.*?)^```$/gms)) {
    const line = text.slice(0, index).split('\n').length;
    const file = `${path.basename(manual, '.md')}-${line}.${language === 'js' ? 'mjs' : 'html'}`;
    const expected = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)$/gm)].map(([, output]) => output);
    writeFileSync(path.join(folder, file), code);

    test(`${manual}:${line}`, () =>
      onPage(language === 'js' ? 'own/' : `own/${file}`, async (page) => {
        const printed: string[] = [];
        page.on('console', (message) => message.type() === 'log' && printed.push(message.text()));
        if (language === 'js') await page.evaluate((body) => void (document.body.innerHTML = body), BODY);
        const run = language === 'js' ? page.evaluate(`import('./${file}').then(() => {})`) : undefined;
        await Promise.all([run, expected.length === 0 && seeColor(page, 100)]);
        assert.deepEqual(printed, expected);
        if (expected.length === 0 || code.includes('document')) return;
        assert.equal(
          execFileSync(process.execPath, [file], { cwd: folder, encoding: 'utf8' }),
          `${expected.join('\n')}\n`,
        );
      }));
  }
}
