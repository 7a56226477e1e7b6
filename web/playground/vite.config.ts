import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

import { licenceNotices } from './plugins/licences.ts';

const fromRoot = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const notices = licenceNotices(fromRoot('LICENSE'), ['mote', 'mote-tools'].map((name) => fromRoot(`build-web/wasm/${name}.licences.txt`)));

export default defineConfig({
  base: './',
  logLevel: 'warn',
  cacheDir: fromRoot('build-web/vite'),
  resolve: {
    alias: [
      { find: /^mote-particles$/, replacement: fromRoot('web/package/src/index.ts') },
      { find: /^mote-particles\/(.+)$/, replacement: fromRoot('web/package/src/$1.ts') },
      { find: /^\.\.\/mote\.wasm$/, replacement: fromRoot('build-web/wasm/mote.wasm') },
      { find: /^@wasm\//, replacement: fromRoot('build-web/wasm/') },
    ],
  },
  plugins: [notices.write],
  worker: { format: 'es', plugins: () => [notices.collect], rolldownOptions: { checks: { pluginTimings: false } } },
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
