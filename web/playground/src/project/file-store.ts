// The files of drafts, in IndexedDB, each under a key of its own. They never change, so tabs cannot clash over one.
import type { Bytes } from './project.ts';

const storeName = 'files';
let database: Promise<IDBDatabase> | undefined;

function connect(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('mote');
    request.onupgradeneeded = () => request.result.createObjectStore(storeName);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** A connection that fails, or that the browser closes, is forgotten, so that the next try makes a new one. */
async function begin(mode: IDBTransactionMode): Promise<IDBTransaction> {
  try {
    return (await (database ??= connect())).transaction(storeName, mode);
  } catch (error) {
    database = undefined;
    throw error;
  }
}

async function transact<Result>(mode: IDBTransactionMode, act: (store: IDBObjectStore) => IDBRequest<Result>): Promise<Result> {
  const transaction = await begin(mode).catch(() => begin(mode));
  const request = act(transaction.objectStore(storeName));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export const fileStore = {
  get: (key: string) => transact<Bytes | undefined>('readonly', (store) => store.get(key)),
  put: (key: string, bytes: Bytes) => transact('readwrite', (store) => store.put(bytes, key)),
  remove: (key: string) => transact('readwrite', (store) => store.delete(key)),
  keys: async () => (await transact('readonly', (store) => store.getAllKeys())).map(String),
};
