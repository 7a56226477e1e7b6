// The user's work. Each draft has its own key in localStorage, and is written at each change, with no delay in which
// a reload could lose it. What the browser will not store is held in memory, and the page is told.
import { fileStore } from './file-store.ts';
import { fieldsOf, readProject } from './project.ts';
import type { Bytes, Project } from './project.ts';
import { markAsNamed, sweepFiles } from './sweeping.ts';

const prefix = 'mote/draft/';
/** Of a stored draft's form. Later releases must read this one. */
const version = 1;

interface Draft {
  project: Project;
  changed: number;
  /** New at each save, so that a tab can tell that another has written. */
  revision: string;
  /** The last revision that the writer took from storage, so that a tab can tell whether its own was seen. */
  parent?: string;
  fileKeys: [name: string, key: string][];
}

interface UnstoredFile {
  bytes: Bytes;
  writing: boolean;
  failed: boolean;
}

export interface DraftSummary {
  id: string;
  name: string;
  changed: number;
  stored: boolean;
}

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
    const { project: json, changed, revision, parent, fileKeys } = fieldsOf(JSON.parse(localStorage.getItem(prefix + id) ?? ''));
    const project = readProject(json);
    return project && { project, changed: Number(changed) || 0, revision: String(revision), parent: String(parent), fileKeys: [...new Map(fileKeys as Draft['fileKeys'])] };
  });
}

function storedIds(): string[] {
  return (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/**
 * Raises `change` when the list or `atRisk` may have changed; `elsewhere` and `deleted`, with an id, for another tab's
 * save and deletion; `moved`, with the old id and the new, when another tab's save has displaced this one's; and
 * `unread`, with their names, for files that storage failed to give.
 */
export class Drafts extends EventTarget {
  readonly #unstored = new Map<string, Draft>();
  readonly #unstoredFiles = new Map<string, UnstoredFile>();
  readonly #fileKeys = new WeakMap<Bytes, string>();
  /** By draft, the files that it was loaded without. Its saves go on naming them, or they would be swept away. */
  readonly #unreadFiles = new Map<string, Draft['fileKeys']>();
  readonly #seenRevisions = new Map<string, string>();
  /** This tab's last write of each draft, until another tab's takes its place. */
  readonly #ownWrites = new Map<string, Draft>();
  #askedToPersist = false;

  constructor() {
    super();
    addEventListener('storage', ({ key }) => {
      // With no key, storage was cleared.
      if (key === null) for (const id of this.#seenRevisions.keys()) this.#hearOf(id);
      else if (key.startsWith(prefix)) this.#hearOf(key.slice(prefix.length));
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
    if (this.#unstored.has(id) || !attempt(() => localStorage.getItem(prefix + id))) return false;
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
    for (const [name, key] of draft.fileKeys) {
      const bytes = this.#unstoredFiles.get(key)?.bytes ?? (await fileStore.get(key).catch(() => undefined));
      if (!bytes) continue;
      files.set(name, bytes);
      this.#fileKeys.set(bytes, key);
    }
    if (this.#read(id)?.revision !== draft.revision) return this.load(id);
    if (!this.#unstored.has(id)) this.#seenRevisions.set(id, draft.revision);
    const unread = draft.fileKeys.filter(([name]) => !files.has(name));
    this.#unreadFiles.set(id, unread);
    if (unread.length > 0) this.#raise('unread', unread.map(([name]) => name));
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
    if (id !== wanted) this.#ownWrites.delete(wanted);
    this.#write(id, { project, changed: Date.now(), revision: newId(), fileKeys: [...fileKeys, ...unread] });
    this.#askToPersist();
    this.#announce();
    return id;
  }

  /** Gives the function that brings it back. */
  remove(id: string): () => void {
    const draft = this.#read(id);
    this.#unstored.delete(id);
    this.#ownWrites.delete(id);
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

  /** Frees the files that no draft names. */
  async sweep(): Promise<void> {
    const namedKeys = (): string[] => storedIds().flatMap((id) => readStored(id)?.fileKeys.map(([, key]) => key) ?? []);
    await sweepFiles(namedKeys).catch(() => undefined);
  }

  #read(id: string): Draft | undefined {
    return this.#unstored.get(id) ?? readStored(id);
  }

  /** A write takes a moment to reach other tabs, so two may pass the check in `save`. The one that loses saves again. */
  #hearOf(id: string): void {
    const stored = readStored(id);
    const own = this.#ownWrites.get(id);
    if (own && own.revision === stored?.revision) return;
    this.#ownWrites.delete(id);
    if (own && stored && stored.parent !== own.revision) {
      const moved = newId();
      this.#unreadFiles.set(moved, this.#unreadFiles.get(id) ?? []);
      this.#write(moved, own);
      this.#raise('moved', [id, moved]);
    }
    this.#raise(stored ? 'elsewhere' : 'deleted', id);
  }

  #write(id: string, draft: Draft): void {
    const [own, seen] = [this.#ownWrites.get(id), this.#seenRevisions.get(id)];
    const written = { ...draft, parent: own && own.revision === seen ? own.parent : seen, project: { ...draft.project, files: new Map() } };
    try {
      localStorage.setItem(prefix + id, JSON.stringify({ version, ...written, project: { ...draft.project, files: undefined } }));
      for (const [, key] of draft.fileKeys) markAsNamed(key);
      this.#seenRevisions.set(id, draft.revision);
      this.#ownWrites.set(id, written);
      this.#unstored.delete(id);
    } catch {
      this.#ownWrites.delete(id);
      this.#unstored.set(id, draft);
    }
  }

  /** One that storage refused is tried again. */
  #storeFile(bytes: Bytes): string {
    let key = this.#fileKeys.get(bytes);
    if (!key) {
      this.#fileKeys.set(bytes, (key = newId()));
      this.#unstoredFiles.set(key, { bytes, writing: false, failed: false });
    }
    const file = this.#unstoredFiles.get(key);
    if (file && !file.writing) void this.#writeFile(key, file);
    return key;
  }

  async #writeFile(key: string, file: UnstoredFile): Promise<void> {
    file.writing = true;
    await fileStore.put(key, file.bytes).then(() => this.#unstoredFiles.delete(key), () => (file.failed = true));
    file.writing = false;
    this.#announce();
  }

  /** Firefox would put a question to the user, in the midst of their typing. Other browsers decide alone. */
  #askToPersist(): void {
    if (this.#askedToPersist) return;
    this.#askedToPersist = true;
    attempt(() => navigator.userAgent.includes('Firefox/') || navigator.storage.persist().catch(() => false));
  }

  #raise(name: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  #announce(): void {
    this.dispatchEvent(new Event('change'));
  }
}
