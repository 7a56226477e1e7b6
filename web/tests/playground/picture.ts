// Makes the picture of the playground that the README and docs/playground.md show.
import { writeFileSync } from 'node:fs';
import path from 'node:path';

import { launchChromium, ROOT, serve, visit } from '../browser.ts';
import { sees, SITE } from './support.ts';

const [browser, server] = await Promise.all([launchChromium(), serve({ '/': SITE })]);
try {
  const { page } = await visit(browser, `${server.url}#effect/galaxy`, { viewport: { width: 1280, height: 720 } });
  await sees(page, 'No problems');
  await page.waitForTimeout(6000);
  writeFileSync(path.join(ROOT, 'docs/images/playground.png'), await page.screenshot());
} finally {
  await Promise.all([browser.close(), server.close()]);
}
