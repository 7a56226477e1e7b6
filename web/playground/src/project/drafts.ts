// The user's work. Each draft has its own key in localStorage, and is written at each change, with no delay in which
// a reload could lose it. What the browser will not store is held in memory, and the page is told.
import { fileStore } from './file-store.ts';
import { fieldsOf, readProject } from './project.ts';
import type { Bytes, Project } from './project.ts';

const prefix = 'mote/draft/';
/** Of a stored draft's form. Later releases must read this one. */
const version = 1;
const orphanMilliseconds = 24 * 3600 * 1000;

interface Draft {
  project: Project;
  changed: number;
  /** New at each save, so that a tab can tell that another has written. */
  revision: string;
  fileKeys: [name: string, key: string][];
}

export interface DraftSummary {
  id: string;
  name: string;
  changed: number;
  stored: boolean;
}

/** It starts with the time, which tells a file's age. */
export function newId(): string {
  return `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
}

/** Blocked storage throws at every touch. */
function attempt<Result>(act: () => Result): Result | undefined {
  try {
    return act();
  } catch {
    return undefined;
  }
}

function readStored(id: string): Draft | undefined {
  return attempt(() => {
    const { project: json, changed, revision, fileKeys } = fieldsOf(JSON.parse(localStorage.getItem(prefix + id) ?? ''));
    const project = readProject(json);
    return project && { project, changed: Number(changed) || 0, revision: String(revision), fileKeys: [...new Map(fileKeys as Draft['fileKeys'])] };
  });
}

function storedIds(): string[] {
  return (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/**
 * Raises `change` when the list or `atRisk` may have changed, `elsewhere`, with an id, for another tab's save, and
 * `unread`, with their names, for files that storage failed to give.
 */
export class Drafts extends EventTarget {
  readonly #unstored = new Map<string, Draft>();
  readonly #unstoredFiles = new Map<string, { bytes: Bytes; failed: boolean }>();
  readonly #fileKeys = new WeakMap<Bytes, string>();
  /** By draft, the files that it was loaded without. Its saves go on naming them, or they would be swept away. */
  readonly #unreadFiles = new Map<string, Draft['fileKeys']>();
  readonly #seenRevisions = new Map<string, string>();

  constructor() {
    super();
    addEventListener('storage', ({ key, newValue }) => {
      if (key?.startsWith(prefix) && newValue) this.dispatchEvent(new CustomEvent('elsewhere', { detail: key.slice(prefix.length) }));
      this.#announce();
    });
    addEventListener('beforeunload', (event) => {
      if (this.atRisk || [...this.#unstoredFiles.values()].some(({ failed }) => !failed)) event.preventDefault();
    });
  }

  /** Whether closing the tab would lose work. */
  get atRisk(): boolean {
    return this.#unstored.size > 0 || (this.#unstoredFiles.size > 0 && this.list().some(({ stored }) => !stored));
  }

  isStored(id: string): boolean {
    if (this.#unstored.has(id)) return false;
    return this.#unstoredFiles.size === 0 || !readStored(id)?.fileKeys.some(([, key]) => this.#unstoredFiles.get(key)?.failed);
  }

  /** The latest first. */
  list(): DraftSummary[] {
    const summaries = [...new Set([...this.#unstored.keys(), ...storedIds()])].flatMap((id) => {
      const draft = this.#read(id);
      return draft ? { id, name: draft.project.name, changed: draft.changed, stored: this.isStored(id) } : [];
    });
    return summaries.sort((a, b) => b.changed - a.changed);
  }

  async load(id: string): Promise<Project | undefined> {
    const draft = this.#read(id);
    if (!draft) {
      this.#unreadFiles.delete(id);
      return undefined;
    }
    const files = new Map<string, Bytes>();
    const failed: string[] = [];
    for (const [name, key] of draft.fileKeys) {
      const bytes = this.#unstoredFiles.get(key)?.bytes ?? (await fileStore.get(key).catch(() => void failed.push(name)));
      if (!bytes) continue;
      files.set(name, bytes);
      this.#fileKeys.set(bytes, key);
    }
    if (this.#read(id)?.revision !== draft.revision) return this.load(id);
    if (!this.#unstored.has(id)) this.#seenRevisions.set(id, draft.revision);
    this.#unreadFiles.set(id, draft.fileKeys.filter(([name]) => !files.has(name)));
    if (failed.length > 0) this.dispatchEvent(new CustomEvent('unread', { detail: failed }));
    return { ...draft.project, files };
  }

  /** Gives the id that it is saved under: a new one, if that would have overwritten work which this tab has not seen. */
  save(wanted: string, project: Project): string {
    const stored = readStored(wanted);
    const id = stored && stored.revision !== this.#seenRevisions.get(wanted) ? newId() : wanted;
    // Another tab has deleted it, and may have swept its files away.
    if (!stored && this.#seenRevisions.delete(wanted)) for (const bytes of project.files.values()) this.#fileKeys.delete(bytes);
    const fileKeys = [...project.files].map(([name, bytes]): [string, string] => [name, this.#storeFile(bytes)]);
    const unread = this.#unreadFiles.get(wanted)?.filter(([name]) => !project.files.has(name)) ?? [];
    this.#unreadFiles.set(id, unread);
    this.#unstored.delete(wanted);
    this.#write(id, { project, changed: Date.now(), revision: newId(), fileKeys: [...fileKeys, ...unread] });
    this.#announce();
    return id;
  }

  /** Gives the function that brings it back. */
  remove(id: string): () => void {
    const draft = this.#read(id);
    this.#unstored.delete(id);
    attempt(() => localStorage.removeItem(prefix + id));
    for (const [waiting, held] of [...this.#unstored]) {
      if (!readStored(waiting) || readStored(waiting)?.revision === this.#seenRevisions.get(waiting)) this.#write(waiting, held);
    }
    this.#announce();
    return () => {
      if (draft) this.#write(this.#read(id) ? newId() : id, draft);
      this.#announce();
    };
  }

  /** Frees the files that no draft names. A new one stays, since another tab may be about to name it. */
  async sweep(): Promise<void> {
    const keys = await fileStore.keys().catch(() => []);
    // Drafts that cannot be listed may name any of them.
    if (!attempt(() => Object.keys(localStorage))) return;
    const named = new Set(storedIds().flatMap((id) => readStored(id)?.fileKeys.map(([, key]) => key) ?? []));
    const orphans = keys.filter((key) => !named.has(key) && Date.now() - parseInt(key, 36) > orphanMilliseconds);
    await Promise.allSettled(orphans.map(fileStore.remove));
  }

  #read(id: string): Draft | undefined {
    return this.#unstored.get(id) ?? readStored(id);
  }

  #write(id: string, draft: Draft): void {
    try {
      localStorage.setItem(prefix + id, JSON.stringify({ version, ...draft, project: { ...draft.project, files: undefined } }));
      this.#seenRevisions.set(id, draft.revision);
      this.#unstored.delete(id);
    } catch {
      this.#unstored.set(id, draft);
    }
  }

  #storeFile(bytes: Bytes): string {
    const known = this.#fileKeys.get(bytes);
    if (known) return known;
    const key = newId();
    const pending = { bytes, failed: false };
    this.#fileKeys.set(bytes, key);
    this.#unstoredFiles.set(key, pending);
    void fileStore
      .put(key, bytes)
      .then(() => this.#unstoredFiles.delete(key), () => (pending.failed = true))
      .then(() => this.#announce());
    return key;
  }

  #announce(): void {
    this.dispatchEvent(new Event('change'));
  }
}
