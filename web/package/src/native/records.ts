// Copies of the structs that the engine gives.
import type {
  Counts,
  Diagnostic,
  Digest,
  DrawCall,
  Effect,
  Parameter,
  Progress,
  Rgba,
  Source,
  Value,
  ValueType,
} from '../types.js';
import type { Handle } from './handle.js';
import * as C from './layout.js';
import type { Memory } from './memory.js';
import { readEffectValue, typeAt } from './values.js';

const SEVERITIES = ['error', 'warning', 'note'] as const;

/** For the functions that end in `_at`, which give null past the last. */
export function collect<T>(at: (index: number) => number, read: (address: number) => T): T[] {
  const all: T[] = [];
  for (let address = at(0); address !== 0; address = at(all.length)) all.push(read(address));
  return all;
}

export function readDiagnostics({ c, memory, address }: Handle): Diagnostic[] {
  return collect(
    (index) => c.mote_diagnostic_at(address, index),
    (at) => ({
      severity: SEVERITIES[memory.i32(at + C.Diagnostic.severity)],
      code: memory.textAt(at + C.Diagnostic.code),
      file: memory.textAt(at + C.Diagnostic.file),
      line: memory.u32(at + C.Diagnostic.line),
      column: memory.u32(at + C.Diagnostic.column),
      length: memory.u32(at + C.Diagnostic.length),
      message: memory.textAt(at + C.Diagnostic.message),
      sourceLine: memory.textAt(at + C.Diagnostic.sourceLine),
      hint: memory.textAt(at + C.Diagnostic.hint),
      text: memory.textAt(at + C.Diagnostic.text),
    }),
  );
}

export function readSource(handle: Handle): Source | undefined {
  const { c, memory } = handle;
  const at = c.mote_get_source(handle.address);
  if (at === 0) return undefined;
  const texts = (list: number, count: number): string[] =>
    Array.from({ length: memory.u32(at + count) }, (_, i) => memory.textAt(memory.u32(at + list) + 4 * i));
  return {
    files: texts(C.Source.files, C.Source.fileCount),
    effects: texts(C.Source.effects, C.Source.effectCount),
    hasScript: memory.bool(at + C.Source.hasScript),
    runsItself: memory.bool(at + C.Source.runsItself),
    diagnostics: readDiagnostics(handle),
  };
}

export function readEffect(memory: Memory, at: number): Effect {
  return {
    name: memory.textAt(at + C.Effect.name),
    description: memory.textAt(at + C.Effect.description),
    tickRate: memory.i32(at + C.Effect.tickRate),
    inPixels: memory.bool(at + C.Effect.inPixels),
    looping: memory.bool(at + C.Effect.looping),
    file: memory.textAt(at + C.Effect.file),
    source: memory.textAt(at + C.Effect.source),
    imported: memory.bool(at + C.Effect.imported),
    takesPath: memory.bool(at + C.Effect.takesPath),
    takesArea: memory.bool(at + C.Effect.takesArea),
    takesText: memory.bool(at + C.Effect.takesText),
  };
}

export function readParameters({ c, memory, address }: Handle, effect: string): Parameter[] {
  return memory.scoped(() => {
    const effectName = memory.takeText(effect);
    return collect(
      (index) => c.mote_parameter_at(address, effectName, index),
      (at) => {
        const name = memory.u32(at + C.Parameter.name);
        const value = c.mote_get_default(address, effectName, name);
        const type = typeAt(memory, value) as ValueType;
        return { name: memory.text(name), type, default: readEffectValue(memory, value) as Value };
      },
    );
  });
}

export function readProgress(memory: Memory, at: number): Progress {
  const nextTick = memory.view.getFloat64(at + C.Progress.nextTick, true);
  return {
    seconds: memory.view.getFloat64(at + C.Progress.seconds, true),
    nextTick: nextTick < 0 ? undefined : nextTick,
    scriptRuns: memory.bool(at + C.Progress.scriptRuns),
    scriptAnimates: memory.bool(at + C.Progress.scriptAnimates),
    particleTicks: memory.u64(at + C.Progress.particleTicks),
    work: memory.u64(at + C.Progress.work),
    dropped: memory.u64(at + C.Progress.dropped),
  };
}

export function readCounts(memory: Memory, at: number): Counts {
  return {
    particles: memory.u32(at + C.Counts.particles),
    emitters: memory.u32(at + C.Counts.emitters),
    instances: memory.u32(at + C.Counts.instances),
    ticks: memory.u64(at + C.Counts.ticks),
    droppedParticles: memory.u64(at + C.Counts.droppedParticles),
    droppedEmitters: memory.u64(at + C.Counts.droppedEmitters),
    droppedEvents: memory.u64(at + C.Counts.droppedEvents),
    droppedDrawCalls: memory.u64(at + C.Counts.droppedDrawCalls),
    droppedListedCells: memory.u64(at + C.Counts.droppedListedCells),
    replayTicks: memory.u64(at + C.Counts.replayTicks),
  };
}

export function readDigest(memory: Memory, at: number): Digest {
  return {
    hash: memory.view.getBigUint64(at + C.Digest.hash, true),
    drawn: memory.u32(at + C.Digest.drawn),
    inCells: memory.bool(at + C.Digest.inCells),
    inPixels: memory.bool(at + C.Digest.inPixels),
  };
}

export function readDrawCall(memory: Memory, at: number): DrawCall {
  const first = memory.u32(at + C.DrawCall.arguments);
  const length = memory.u32(at + C.DrawCall.argumentCount);
  return {
    name: memory.name(memory.u32(at + C.DrawCall.name)),
    arguments: Array.from({ length }, (_, i) => memory.view.getFloat64(first + 8 * i, true)),
    color: [...memory.copy(at + C.DrawCall.color, 4)] as Rgba,
    text: memory.text(memory.u32(at + C.DrawCall.text), memory.u32(at + C.DrawCall.textBytes)),
  };
}
