// Tabs with no browser. Each has its own copy of localStorage, which hears of the others' writes only at `deliver`.
import { setImmediate as settle } from 'node:timers/promises';

import { Drafts } from '../../playground/src/project/drafts.ts';
import { fileStore } from '../../playground/src/project/file-store.ts';
import type { Bytes } from '../../playground/src/project/project.ts';

const nothing = (): void => undefined;
const element = (): object => new Proxy({}, { get: () => element });
// Notes make elements, and set timers that must not keep the process alive.
Object.assign(globalThis, { document: { createElement: element, createElementNS: element }, setTimeout: nothing });
const { Keeper } = await import('../../playground/src/workbench/keeper.ts');

interface Write {
  from: Tab;
  key: string;
  value: string | null;
}

function apply(items: Record<string, string>, { key, value }: Omit<Write, 'from'>): void {
  if (value === null) Reflect.deleteProperty(items, key);
  else items[key] = value;
}

export class Tab {
  readonly drafts: Drafts;
  readonly keeper: InstanceType<typeof Keeper>;
  readonly events = new EventTarget();
  readonly storage: Record<string, string>;
  address = '';

  constructor(readonly browser: FakeBrowser) {
    const write = (key: string, value: string | null): void => {
      apply(this.storage, { key, value });
      browser.pending.push({ from: this, key, value });
    };
    const methods = { getItem: (key: string) => this.storage[key] ?? null, setItem: write, removeItem: (key: string) => write(key, null) };
    this.storage = Object.assign(Object.create(methods) as Record<string, string>, browser.disk);
    this.front();
    this.drafts = new Drafts();
    this.keeper = new Keeper(this.drafts, nothing);
    browser.tabs.push(this);
  }

  /** Makes the globals this tab's. */
  front(): this {
    const { userAgent } = this.browser;
    const globals = {
      localStorage: this.storage,
      addEventListener: this.events.addEventListener.bind(this.events),
      history: { replaceState: (_state: null, _title: string, address: string) => (this.address = address) },
      navigator: { userAgent, storage: { persist: () => Promise.resolve(++this.browser.askedToPersist) } },
    };
    for (const [name, value] of Object.entries(globals)) Object.defineProperty(globalThis, name, { value, configurable: true });
    return this;
  }

  asksBeforeClosing(): boolean {
    return !this.front().events.dispatchEvent(new Event('beforeunload', { cancelable: true }));
  }
}

export class FakeBrowser {
  readonly tabs: Tab[] = [];
  readonly disk: Record<string, string> = {};
  readonly pending: Write[] = [];
  readonly files = new Map<string, Bytes>();
  refusesFiles = false;
  askedToPersist = 0;

  constructor(readonly userAgent = 'Chrome/130') {
    Object.assign(fileStore, {
      get: (key: string) => Promise.resolve(this.files.get(key)),
      put: (key: string, bytes: Bytes) => (this.refusesFiles ? Promise.reject(new Error('full')) : Promise.resolve(this.files.set(key, bytes))),
      remove: (key: string) => Promise.resolve(this.files.delete(key)),
      keys: () => Promise.resolve([...this.files.keys()]),
    });
  }

  /** As in Chromium, a tab hears of every write, but keeps a value of its own that is still on its way. */
  async deliver(most = Infinity): Promise<void> {
    await settle();
    for (let count = 0; count < most && this.pending.length > 0; count++) {
      const [write] = this.pending.splice(0, 1);
      apply(this.disk, write);
      for (const tab of this.tabs.filter((each) => each !== write.from)) {
        if (!this.pending.some(({ from, key }) => from === tab && key === write.key)) apply(tab.storage, write);
        tab.front().events.dispatchEvent(Object.assign(new Event('storage'), { key: write.key }));
        await settle();
      }
    }
  }
}
