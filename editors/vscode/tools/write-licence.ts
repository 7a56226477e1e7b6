// The bundle holds other packages' code, so their licences go with it.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

interface Lock {
  packages: Record<string, { dev?: boolean }>;
}

const lock = JSON.parse(readFileSync('package-lock.json', 'utf8')) as Lock;
const sections = [readFileSync('../../LICENSE', 'utf8')];
for (const [folder, { dev }] of Object.entries(lock.packages)) {
  if (dev || folder === '') continue;
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (file === undefined) throw new Error(`${folder} has no licence`);
  sections.push(`---- ${folder.split('node_modules/').at(-1)} ----\n\n${readFileSync(join(folder, file), 'utf8')}`);
}
writeFileSync('LICENSE.txt', sections.join('\n'));
