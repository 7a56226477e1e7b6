// Keeps the language server in step with the one document that is open.
import type { Text } from '@codemirror/state';

import { baseName, importedBy, pathBeside } from '../project/imports.ts';
import type { Capabilities, Diagnostic, Requests } from './protocol.ts';
import { clientCapabilities } from './protocol.ts';
import type { ToolsWorker } from './tools-worker.ts';

interface Message {
  id?: number;
  method?: string;
  params?: { uri: string; diagnostics: Diagnostic[] };
  result?: unknown;
}

const folder = '/play/';

export class LanguageSession {
  capabilities: Capabilities = {};
  /** Null diagnostics say that the server failed on this text. */
  onChecked: (text: Text, diagnostics: Diagnostic[] | null) => void = () => undefined;

  readonly #tools: ToolsWorker;
  #uri = '';
  #companions = new Map<string, string>();
  #told: { life: number; uri: string; companions: Map<string, string>; paths: string } | undefined;
  /** The server's files, by their whole paths. */
  #files = new Map<string, string>();
  #text: Text | undefined;
  #serial = 0;

  constructor(tools: ToolsWorker) {
    this.#tools = tools;
  }

  /** `companions` are the sources beside the document, which it may import. */
  open(name: string, companions: Map<string, string>): void {
    this.#uri = `file://${folder}${encodeURIComponent(name)}`;
    this.#companions = companions;
    this.#text = undefined;
  }

  /** The server may escape a name in another way. */
  isOpen(uri: string): boolean {
    return decodeURIComponent(uri) === decodeURIComponent(this.#uri);
  }

  sync(text: Text): void {
    if (text === this.#text) return;
    this.#text = text;
    const version = ++this.#serial;
    const uri = this.#uri;
    const sent = this.#prepare(text.toString())
      ? this.#send('textDocument/didOpen', { textDocument: { uri, version, languageId: 'mote', text: text.toString() } })
      : this.#send('textDocument/didChange', { textDocument: { uri, version }, contentChanges: [{ text: text.toString() }] });
    void sent.then((replies) => {
      const published = replies?.findLast((reply) => reply.method === 'textDocument/publishDiagnostics' && reply.params?.uri === uri);
      if (!replies || published?.params) this.onChecked(text, published?.params?.diagnostics ?? null);
    });
  }

  /** Gives null if the server has no answer. */
  ask<Method extends keyof Requests>(text: Text, method: Method, params: Requests[Method][0]): Promise<Requests[Method][1] | null> {
    this.sync(text);
    return this.#request(`textDocument/${method}`, { textDocument: { uri: this.#uri }, ...params });
  }

  /** The text of a file that the document imports. */
  async sourceOf(uri: string): Promise<string | undefined> {
    const name = decodeURIComponent(baseName(uri));
    if (uri.startsWith('file:')) return this.#companions.get(name);
    return (await this.#request<{ text: string }>('mote/librarySource', { uri }))?.text;
  }

  /** Catches up a server that is new, has another document, or lacks an import. True if the document must now be opened. */
  #prepare(source: string): boolean {
    const imported = this.#companions.size > 0 ? [...importedBy(source, this.#companions)] : [];
    const elsewhere = imported.filter(([path]) => !this.#companions.has(path));
    const paths = elsewhere.map(([path]) => path).join('\n');
    const told = this.#told?.life === this.#tools.life ? this.#told : undefined;
    if (told?.uri === this.#uri && told.companions === this.#companions && told.paths === paths) return false;
    if (told) {
      void this.#send('textDocument/didClose', { textDocument: { uri: told.uri } });
      for (const path of this.#files.keys()) this.#setFile(path, null);
    } else {
      const hello = { processId: null, rootUri: null, capabilities: clientCapabilities };
      void this.#request<{ capabilities: Capabilities }>('initialize', hello).then((answer) => {
        this.capabilities = answer?.capabilities ?? {};
      });
      void this.#send('initialized', {});
    }
    this.#files = new Map([...this.#companions, ...elsewhere].map(([path, text]) => [pathBeside(folder, path), text]));
    for (const [path, text] of this.#files) this.#setFile(path, text);
    this.#told = { life: this.#tools.life, uri: this.#uri, companions: this.#companions, paths };
    return true;
  }

  #setFile(path: string, text: string | null): void {
    this.#tools.call('setFile', path, text).catch(() => undefined);
  }

  async #request<Result>(method: string, params: object): Promise<Result | null> {
    const id = ++this.#serial;
    const replies = await this.#send(method, params, id);
    return (replies?.find((reply) => reply.id === id && !reply.method)?.result ?? null) as Result | null;
  }

  async #send(method: string, params: object, id?: number): Promise<Message[] | null> {
    // A text that ended the server is not sent again: the next edit starts a new one.
    if (!method.startsWith('initialize') && this.#told?.life !== this.#tools.life) return null;
    try {
      const replies = await this.#tools.call('lsp', JSON.stringify({ jsonrpc: '2.0', id, method, params }));
      return replies.map((reply) => JSON.parse(reply) as Message);
    } catch {
      return null;
    }
  }
}
