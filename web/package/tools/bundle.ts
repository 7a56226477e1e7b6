// Makes the folder that is published, from src and the built engine.
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const PACKAGE = fileURLToPath(new URL('..', import.meta.url));
const ROOT = path.join(PACKAGE, '../..');
const SOURCES = ['index', 'overlay', 'pixi', 'rot', 'xterm'].map((name) => path.join(PACKAGE, 'src', `${name}.ts`));
export const WASM = path.join(ROOT, 'build-web/wasm/mote.wasm');
export const PACKED = `${WASM}.lzma`;

/** All but the declarations, which take some seconds. */
export async function bundle(folder: string): Promise<void> {
  if (!existsSync(PACKED)) throw new Error('The engine is not built. Run scripts/build-wasm first.');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await build({
    entryPoints: SOURCES,
    outdir: path.join(folder, 'dist'),
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    external: ['pixi.js'],
  });
  const built = [PACKED, path.join(WASM, '../mote.licences.txt')];
  const written = [path.join(ROOT, 'LICENSE'), path.join(PACKAGE, 'package.json'), path.join(PACKAGE, 'README.md')];
  for (const file of [...built, ...written]) {
    copyFileSync(file, path.join(folder, path.basename(file)));
  }
}

/** Only those that the entry points lead to, so that nothing private is published. */
export async function declare(folder: string): Promise<void> {
  const { default: ts } = await import('typescript');
  const { config } = ts.readConfigFile(path.join(ROOT, 'web/tsconfig.json'), (file) => readFileSync(file, 'utf8'));
  const wanted = { noEmit: false, incremental: false, tsBuildInfoFile: null, types: [], stripInternal: true };
  const emitting = { ...config.compilerOptions, ...wanted, declaration: true, emitDeclarationOnly: true };
  const { options } = ts.convertCompilerOptionsFromJson(emitting, path.join(ROOT, 'web'));
  const texts = new Map<string, string>();
  const { diagnostics } = ts
    .createProgram(SOURCES, options)
    .emit(undefined, (file, text) => texts.set(path.resolve(file), text));
  if (diagnostics.length > 0) throw new Error(ts.flattenDiagnosticMessageText(diagnostics[0].messageText, '\n'));

  const reached = new Set(SOURCES.map((file) => file.replace(/\.ts$/, '.d.ts')));
  for (const file of reached) {
    const text = texts.get(file);
    if (text === undefined) throw new Error(`${file} was not made`);
    for (const [, name] of text.matchAll(/from '(\.[^']*)\.js'/g))
      reached.add(path.resolve(path.dirname(file), `${name}.d.ts`));
    const copy = path.join(folder, 'dist', path.relative(path.join(PACKAGE, 'src'), file));
    mkdirSync(path.dirname(copy), { recursive: true });
    writeFileSync(copy, text);
  }
}
