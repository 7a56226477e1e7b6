import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';

import { licenceNotices } from './plugins/licences.ts';

const fromRoot = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const notices = licenceNotices(fromRoot('LICENSE'), ['mote', 'mote-tools'].map((name) => fromRoot(`build-web/wasm/${name}.licences.txt`)));

// The packed package has the engine in its folder. In a checkout it is in the build's.
const engineBesidePackage: Plugin = {
  name: 'engine-beside-package',
  enforce: 'pre',
  transform: (code, id) => (id.endsWith('/package/src/mote.ts') ? code.replace("'../mote.wasm'", "'../../../build-web/wasm/mote.wasm'") : null),
};

export default defineConfig({
  base: './',
  logLevel: 'warn',
  cacheDir: fromRoot('build-web/vite'),
  resolve: {
    alias: [
      { find: /^mote-particles$/, replacement: fromRoot('web/package/src/index.ts') },
      { find: /^mote-particles\/(.+)$/, replacement: fromRoot('web/package/src/$1.ts') },
      { find: /^@wasm\//, replacement: fromRoot('build-web/wasm/') },
    ],
  },
  plugins: [engineBesidePackage, notices.write],
  worker: { format: 'es', plugins: () => [engineBesidePackage, notices.collect], rolldownOptions: { checks: { pluginTimings: false } } },
  build: {
    outDir: fromRoot('build-web/site'),
    emptyOutDir: true,
    target: 'es2022',
    // The content security policy admits only the site's own files.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { checks: { pluginTimings: false } },
  },
  preview: { host: '127.0.0.1' },
});
