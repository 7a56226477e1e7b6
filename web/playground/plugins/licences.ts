// Writes licences.txt into the site: Mote's licence, those of what its modules link, and that of each bundled package.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin } from 'vite';

const packageFolder = /^(.*\/node_modules\/(?:@[^/]+\/)?[^/]+)\//;

const textOf = (file: string): string => readFileSync(file, 'utf8').trim();

function noticeOf(folder: string): string {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as { name: string; version: string };
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${manifest.name} is bundled, but has no licence file`);
  return `${manifest.name} ${manifest.version}\n\n${textOf(join(folder, file))}`;
}

/** Workers are bundled apart from the page, so they get `collect`, and the page gets `write`. */
export function licenceNotices(ownLicence: string, moduleNotices: string[]): { collect: Plugin; write: Plugin } {
  const folders = new Set<string>();
  let root = '';
  const note = (ids: Iterable<string>): void => {
    for (const id of ids) {
      const folder = packageFolder.exec(id)?.[1];
      if (folder && !id.startsWith('\0')) folders.add(folder);
    }
  };
  return {
    collect: {
      name: 'collect-licences',
      generateBundle() {
        note(this.getModuleIds());
      },
    },
    write: {
      name: 'write-licences',
      configResolved: (config) => void (root = config.root),
      generateBundle(_options, bundle) {
        note(this.getModuleIds());
        // Fonts come in through CSS, as assets.
        note(Object.values(bundle).flatMap((file) => (file.type === 'asset' ? file.originalFileNames.map((name) => resolve(root, name)) : [])));
        const notices = [`Mote\n\n${textOf(ownLicence)}`, ...moduleNotices.map(textOf), ...[...folders].sort().map(noticeOf)];
        this.emitFile({ type: 'asset', fileName: 'licences.txt', source: `${notices.join(`\n\n${'-'.repeat(80)}\n\n`)}\n` });
      },
    },
  };
}
