// Drafts among tabs, and in storage that fails, with no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { newProject } from '../../playground/src/project/project.ts';
import { FakeBrowser, Tab } from './tabs.ts';

const DAY = 24 * 3600 * 1000;
const withDot = () => newProject('a.mote', '', new Map([['dot.png', new Uint8Array(3)]]));

async function tabsOnOneDraft(count: number): Promise<[FakeBrowser, ...Tab[]]> {
  const browser = new FakeBrowser();
  const { keeper } = new Tab(browser);
  keeper.open({ project: newProject('a.mote', ''), id: 'x', isDraft: false });
  keeper.change({ source: 'first' });
  await browser.deliver();
  while (browser.tabs.length < count) {
    const tab = new Tab(browser);
    tab.keeper.open({ project: (await tab.drafts.load('x')) ?? assert.fail(), id: 'x', isDraft: true });
  }
  return [browser, ...browser.tabs];
}

async function storedSources(browser: FakeBrowser): Promise<string[]> {
  await browser.deliver();
  const { drafts } = new Tab(browser);
  return (await Promise.all(drafts.list().map(async ({ id }) => (await drafts.load(id))?.source ?? ''))).sort();
}

test('tabs that save at once each keep their last version, in whatever order the writes land', async () => {
  for (const order of ['01', '10', '001', '011', '010', '0101', '012', '2102']) {
    for (const landedEarly of [0, 1]) {
      const [browser, ...tabs] = await tabsOnOneDraft(new Set(order).size);
      const last: string[] = [];
      for (const [step, index] of [...order].map(Number).entries()) {
        if (step === tabs.length) await browser.deliver(landedEarly);
        tabs[index].front().keeper.change({ source: (last[index] = `${index} at ${step}`) });
      }
      assert.deepEqual(await storedSources(browser), last, order);
      assert.deepEqual(tabs.map((tab) => [tab.front().keeper.project.source, tab.keeper.state]), last.map((source) => [source, 'saved']), order);
    }
  }
});

test('the tab that is displaced goes on in its new draft', async () => {
  const [browser, loser, winner] = await tabsOnOneDraft(2);
  loser.front().keeper.change({ source: 'a' });
  winner.front().keeper.change({ source: 'b' });
  await browser.deliver();
  assert.equal((await loser.front().drafts.load(loser.address.replace('#draft/', '')))?.source, 'a');
  loser.keeper.change({ source: 'aa' });
  assert.deepEqual(await storedSources(browser), ['aa', 'b']);
});

test('tabs that take turns make no copy', async () => {
  const [browser, ...tabs] = await tabsOnOneDraft(3);
  for (const [step, index] of [1, 0, 0, 2, 1, 0].entries()) {
    for (const source of ['part', `whole ${step}`]) tabs[index].front().keeper.change({ source });
    await browser.deliver();
    for (const tab of tabs) assert.equal(tab.keeper.project.source, `whole ${step}`);
  }
  assert.deepEqual(await storedSources(browser), ['whole 5']);
});

test('a draft that another tab deletes is not saved, until that is undone or this tab changes it', async () => {
  const [browser, open, other] = await tabsOnOneDraft(2);
  for (const restore of [(undo: () => void) => (other.front(), undo()), () => open.front().keeper.change({})]) {
    const undo = other.front().drafts.remove('x');
    await browser.deliver();
    assert.deepEqual([open.front().keeper.state, open.asksBeforeClosing()], ['unsaved', true]);
    restore(undo);
    assert.deepEqual(await storedSources(browser), ['first']);
    assert.deepEqual([open.front().keeper.state, open.asksBeforeClosing()], ['saved', false]);
  }
});

test('a file that storage refused is tried again at the next save', async () => {
  const browser = new FakeBrowser();
  const { drafts } = new Tab(browser);
  const project = withDot();
  for (const hasRoom of [false, false, true]) {
    browser.refusesFiles = !hasRoom;
    drafts.save('x', project);
    await browser.deliver();
    assert.deepEqual([drafts.isStored('x'), drafts.atRisk], [hasRoom, !hasRoom]);
  }
  assert.deepEqual(await new Tab(browser).drafts.load('x'), project);
});

test('a file that is gone from storage is said', async () => {
  const browser = new FakeBrowser();
  new Tab(browser).drafts.save('x', withDot());
  await browser.deliver();
  browser.files.clear();
  const { drafts } = new Tab(browser);
  const said: unknown[] = [];
  drafts.addEventListener('unread', (event) => said.push((event as CustomEvent).detail));
  await drafts.load('x');
  assert.deepEqual(said, [['dot.png']]);
});

test('a file is freed a day after it last lost its draft, however old it is', async ({ mock }) => {
  let now = Date.now();
  mock.method(Date, 'now', () => now);
  const browser = new FakeBrowser();
  const tab = new Tab(browser);
  const filesAfterSweep = async (wait: number): Promise<number> => {
    now += wait;
    await browser.deliver();
    await new Tab(browser).drafts.sweep();
    await browser.deliver();
    return browser.files.size;
  };
  tab.drafts.save('x', withDot());
  assert.equal(await filesAfterSweep(2 * DAY), 1);
  const undo = tab.front().drafts.remove('x');
  assert.equal(await filesAfterSweep(0), 1);
  tab.front();
  undo();
  assert.deepEqual(await tab.drafts.load('x'), withDot());

  now += 2 * DAY;
  tab.drafts.remove('x');
  assert.deepEqual([await filesAfterSweep(0), await filesAfterSweep(DAY), await filesAfterSweep(1), await filesAfterSweep(0)], [1, 1, 0, 0]);
  assert.deepEqual(browser.disk, {});
});

test('the first save asks for persistent storage, but not where that is a prompt', () => {
  for (const [userAgent, times] of [['Chrome/130', 1], ['Version/18 Safari/605', 1], ['Gecko/20100101 Firefox/130', 0]] as const) {
    const browser = new FakeBrowser(userAgent);
    const { drafts } = new Tab(browser);
    assert.equal(browser.askedToPersist, 0);
    for (const id of ['x', 'y']) drafts.save(id, newProject('a.mote', ''));
    assert.equal(browser.askedToPersist, times, userAgent);
  }
});
