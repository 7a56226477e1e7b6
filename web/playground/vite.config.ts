import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';

import { licenceNotices } from './plugins/licences.ts';

const fromRoot = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const notices = licenceNotices(fromRoot('LICENSE'), ['mote', 'mote-tools'].map((name) => fromRoot(`build-web/wasm/${name}.licences.txt`)));

// Only the packed package has an engine in its folder. The stage names its own, so Vite need not look for that one.
const withoutPackedEngine: Plugin = {
  name: 'without-packed-engine',
  enforce: 'pre',
  transform: (code, id) => (id.endsWith('/package/src/mote.ts') ? code.replace("new URL('../", "new URL(/* @vite-ignore */ '../") : null),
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
  plugins: [withoutPackedEngine, notices.write],
  worker: { format: 'es', plugins: () => [withoutPackedEngine, notices.collect], rolldownOptions: { checks: { pluginTimings: false } } },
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
