import { createRequire } from 'node:module';
import path from 'node:path';
import { ROOT } from '../browser.js';

/** Where the web tools are installed. */
export const MODULES = path.join(createRequire(import.meta.url).resolve('rot-js/package.json'), '../..');

/** For `serve`: the examples, beside a node_modules that has the package from `built`. */
export function exampleFolders(built: string): Record<string, string> {
  return { '/': path.join(ROOT, 'web/examples'), '/node_modules/': MODULES, '/node_modules/mote-particles/': built };
}
