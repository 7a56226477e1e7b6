// For scripts/check-npm: `installed.ts FOLDER` checks the package that has been installed in that project.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'vite';
import { launchChromium, ROOT, serve, visit } from '../browser.js';
import { MODULES } from './folders.js';
import { burnTheOrc } from './seeing.js';

const project = process.argv[2];
const inProject = (file: string): string => path.join(project, file);
const node = (...args: string[]): string => execFileSync(process.execPath, args, { cwd: project, encoding: 'utf8' });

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
  const customLogger = { ...console, info: () => undefined, warn: assert.fail, warnOnce: assert.fail };
  await build({
    root: project,
    base: './',
    configFile: false,
    customLogger: customLogger as never,
    build: { rollupOptions },
  });

  const server = await serve({ '/plain/': project, '/by/vite/': inProject('dist') });
  const browser = await launchChromium();
  try {
    for (const [how, where] of [
      ['with no bundler', 'plain/roguelike/'],
      ['bundled by Vite', 'by/vite/roguelike/bundled.html'],
    ]) {
      const { page, context, problems } = await visit(browser, `${server.url}${where}?seed=3`);
      await burnTheOrc(page).finally(() => assert.deepEqual(problems, []));
      await context.close();
      console.log(`check-npm: the rot.js example plays in Chromium, ${how}`);
    }
  } finally {
    await browser.close();
    await server.close();
  }
}

checkHashes();
checkTypes();
await checkRoguelike();
