// `npm run bench [-- LAPS [PATTERN]]`: races the fountain of 100,000 in one Chromium, against the contenders whose
// names match. It fails if a target is missed.
import { mkdirSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import type { CDPSession, Page } from 'playwright-core';
import { launchChromium, ROOT, serve, visit } from '../tests/browser.js';
import type { Census } from './contender.js';
import type { Name } from './page.js';

const ALIVE = 100_000;
const LAPS = Number(process.argv[2] ?? 15);
const CHOSEN = new RegExp(`^Mote$|${process.argv[3] ?? ''}`);
const LAP_MILLISECONDS = 500;

/** How many times as fast Mote must be. */
const TARGETS: Record<Name, number> = {
  Mote: 0,
  'Float32Array by hand': 2,
  'Float64Array by hand': 2,
  '@pixi/particle-emitter': 10,
};

interface Lane {
  name: Name;
  page: Page;
  session: CDPSession;
  laps: number[];
}

const median = (numbers: number[]): number => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

async function buildPage(): Promise<string> {
  const folder = path.join(ROOT, 'build-web/bench');
  mkdirSync(folder, { recursive: true });
  const entryPoints = [path.join(ROOT, 'web/bench/page.ts')];
  await build({ entryPoints, outdir: folder, bundle: true, format: 'esm', target: 'es2022', minifySyntax: true });
  writeFileSync(path.join(folder, 'index.html'), '<!doctype html><script type="module" src="page.js"></script>');
  return folder;
}

/** The milliseconds of a tick, in the processor time of the page's thread, which other programs do not add to. */
async function timeLap({ page, session }: Lane): Promise<number> {
  const seconds = async (): Promise<number> => {
    const { metrics } = await session.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN;
  };
  const start = await seconds();
  const ticks = await page.evaluate((length) => runner.lap(length), LAP_MILLISECONDS);
  return (1000 * ((await seconds()) - start)) / ticks;
}

/** They draw on different chance, and may differ by a tick in when a drop starts and ends. */
function checkAgreement(name: Name, census: Census, ours: Census): void {
  const tolerances: Census = { live: 0.015, meanY: 0.02, meanSize: 0.03 };
  for (const key of ['live', 'meanY', 'meanSize'] as const) {
    if (Math.abs(census[key] / ours[key] - 1) <= tolerances[key]) continue;
    throw new Error(
      `${name} does not simulate the same fountain: its ${key} is ${census[key]}, and Mote's ${ours[key]}`,
    );
  }
}

async function report(lanes: Lane[]): Promise<void> {
  console.log(
    '| | drops | mean y | ms a tick (least to most) | Mote is faster by | target |\n|---|---|---|---|---|---|',
  );
  let ours: Census | undefined;
  for (const { name, page, laps } of lanes) {
    const census = (await page.evaluate(() => runner.census())) as Census;
    checkAgreement(name, census, (ours ??= census));
    const ratio = median(laps.map((lap, i) => lap / lanes[0].laps[i]));
    const time = `${median(laps).toFixed(3)} (${Math.min(...laps).toFixed(3)} to ${Math.max(...laps).toFixed(3)})`;
    const met = ratio >= TARGETS[name];
    const verdict = name === 'Mote' ? '|' : `${ratio.toFixed(1)} | ${TARGETS[name]}: ${met ? 'met' : 'MISSED'}`;
    console.log(`| ${name} | ${census.live} | ${census.meanY.toFixed(1)} | ${time} | ${verdict} |`);
    if (!met) process.exitCode = 1;
  }
}

if (!Number.isInteger(LAPS) || LAPS < 1) throw new Error('The number of laps must be a whole number from 1.');
const folders = { '/wasm/': path.join(ROOT, 'build-web/wasm'), '/examples/': path.join(ROOT, 'examples') };
const server = await serve({ '/': await buildPage(), ...folders });
const browser = await launchChromium({ webgl: false });
try {
  const lanes: Lane[] = [];
  for (const name of Object.keys(TARGETS).filter((each) => CHOSEN.test(each)) as Name[]) {
    const { page, context } = await visit(browser, server.url);
    const session = await context.newCDPSession(page);
    await session.send('Performance.enable');
    await page.evaluate(([which, alive]) => runner.start(which, alive), [name, ALIVE] as const);
    lanes.push({ name, page, session, laps: [] });
  }
  // In turns, so that a busy moment falls on all alike.
  for (let lap = 0; lap < LAPS; lap++) {
    for (const lane of lanes) lane.laps.push(await timeLap(lane));
  }
  console.log(`Chromium ${browser.version()} on ${cpus()[0].model}, medians of ${LAPS} laps\n`);
  await report(lanes);
} finally {
  await browser.close();
  await server.close();
}
