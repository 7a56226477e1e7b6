import toolsUrl from '@wasm/mote-tools.wasm?url';

import { loadTools } from '../../../native/tools.ts';
import type { Tools } from '../../../native/tools.ts';

export type Jobs = Tools;
export type Answer = { kind: 'ready' } | { kind: 'done'; value: unknown } | { kind: 'failed'; reason: string };

const reply = (answer: Answer): void => postMessage(answer);
const fail = (error: unknown): void => reply({ kind: 'failed', reason: error instanceof Error ? error.message : String(error) });

const loading = loadTools(toolsUrl);
loading.then(() => reply({ kind: 'ready' }), fail);

// Each job gets one answer, in order.
onmessage = ({ data }: MessageEvent<{ job: keyof Jobs; parameters: unknown[] }>) => {
  loading.then((tools) => reply({ kind: 'done', value: Reflect.apply(tools[data.job], tools, data.parameters) })).catch(fail);
};
