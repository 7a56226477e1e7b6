// For scripts/check-npm: `installed.ts FOLDER` checks the package that has been installed in that project.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build, createLogger, createServer, type InlineConfig } from 'vite';
import { launchChromium, ROOT, serve, visit } from '../browser.js';
import { MODULES } from './folders.js';
import { burnTheOrc } from './seeing.js';

const project = process.argv[2];
const inProject = (file: string): string => path.join(project, file);
const node = (...args: string[]): string => execFileSync(process.execPath, args, { cwd: project, encoding: 'utf8' });
const fail = (warning: string): never => assert.fail(warning);

function checkHashes(): void {
  cpSync(path.join(ROOT, 'web/tests/package/golden.js'), inProject('golden.js'));
  const program = `import { loadMote } from 'mote-particles';
    import { goldenHashes } from './golden.js';
    process.stdout.write(goldenHashes(await loadMote(), process.argv[2]));`;
  writeFileSync(inProject('hashes.js'), program);
  const golden = readFileSync(path.join(ROOT, 'tests/golden/hashes.txt'), 'utf8');
  assert.equal(node('hashes.js', ROOT), golden);
  console.log(`check-npm: Node gives all ${golden.split('\n').length - 1} golden hashes`);
}

function checkTypes(): void {
  const program = `import { loadMote, type World } from 'mote-particles';
    export { play } from 'mote-particles/overlay';
    export { XtermRenderer } from 'mote-particles/xterm';
    import { RotRenderer } from 'mote-particles/rot';
    const world: World = (await loadMote()).createWorld();
    export const render = (renderer: RotRenderer): void => renderer.render(world);
    // @ts-expect-error: this shows that the types are there.
    world.play('bolt', { origin: 1 });`;
  writeFileSync(inProject('typed.ts'), program);
  node(
    path.join(MODULES, 'typescript/bin/tsc'),
    ...'--strict --noEmit --target es2022 --module nodenext typed.ts'.split(' '),
  );
  console.log('check-npm: its types pass tsc --strict');
}

async function checkRoguelike(): Promise<void> {
  cpSync(path.join(ROOT, 'web/examples/roguelike'), inProject('roguelike'), { recursive: true });
  cpSync(path.join(ROOT, 'web/examples/style.css'), inProject('style.css'));
  const page = readFileSync(inProject('roguelike/index.html'), 'utf8');
  writeFileSync(inProject('roguelike/bundled.html'), page.replace(/<script type="importmap">.*?<\/script>/s, ''));
  const rollupOptions = { input: inProject('roguelike/bundled.html') };
  const customLogger = { ...createLogger('warn'), warn: fail, warnOnce: fail };
  const settings: InlineConfig = { root: project, base: './', configFile: false, logLevel: 'warn', customLogger };
  await build({ ...settings, build: { rollupOptions } });

  const server = await serve({ '/plain/': project, '/by/vite/': inProject('dist') });
  // It moves packages to a cache, from where the engine must still be found.
  const optimizeDeps = { entries: 'roguelike/bundled.html' };
  const development = await createServer({
    ...settings,
    optimizeDeps,
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  const browser = await launchChromium({ webgl: false });
  try {
    await development.listen();
    const ways = {
      'with no bundler': `${server.url}plain/roguelike/`,
      'bundled by Vite': `${server.url}by/vite/roguelike/bundled.html`,
      "from Vite's development server": `${development.resolvedUrls?.local[0]}roguelike/bundled.html`,
    };
    for (const [how, url] of Object.entries(ways)) {
      const { page, context, problems } = await visit(browser, `${url}?seed=3`);
      await burnTheOrc(page).finally(() => assert.deepEqual(problems, []));
      await context.close();
      console.log(`check-npm: the rot.js example plays in Chromium, ${how}`);
    }
  } finally {
    await browser.close();
    await development.close();
    await server.close();
  }
}

checkHashes();
checkTypes();
await checkRoguelike();
