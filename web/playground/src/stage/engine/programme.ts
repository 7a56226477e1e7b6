// Turns what the page sent into something that plays.

import type { Effect, Mote, World } from 'mote-particles';

import type { Programme } from '../protocol.ts';
import type { Scene } from '../scene.ts';
import { settingOf } from '../setting.ts';
import type { Loaded, Parameters } from '../types.ts';
import { AREA_ROOM, EffectRun, type Room } from './effect_run.ts';
import { describeEffect } from './mote.ts';
import { RecordingRun } from './recording_run.ts';
import { WORK, type Run } from './run.ts';
import { ScriptRun, type ScriptSource } from './script_run.ts';

type Source = Extract<Programme, { kind: 'source' }>;

export interface Opened {
  loaded: Loaded;
  run: Run | undefined;
}

// A script's input cannot be played again into a larger world, so its room is fixed.
const SCRIPT_ROOM = { particles: 1 << 16, drawCalls: 1 << 16 };

/** Gives the world back, or frees it if `load` throws. */
export function loadedInto(world: World, load: (world: World) => void): World {
  try {
    load(world);
    return world;
  } catch (error) {
    world.dispose();
    throw error;
  }
}

function readerOf({ files }: Source): (path: string) => string | Uint8Array | undefined {
  return (path) => files.get(path) ?? files.get(path.slice(path.lastIndexOf('/') + 1));
}

function scriptOf(mote: Mote, programme: Source): ScriptSource {
  const { name, source, files } = programme;
  // The library takes longer to load than most scripts do.
  const plays = [source, ...files.values()].some((file) => typeof file !== 'string' || /\bplay\b/.test(file));
  return {
    makeWorld: (seed, print) =>
      loadedInto(
        mote.createWorld({ ...SCRIPT_ROOM, work: WORK, reader: readerOf(programme), seed, print }),
        (world) => {
          if (plays) world.loadLibrary();
        },
      ),
    start: (world) => world.loadSource(name, source),
  };
}

/** Those that are written in the source. A template counts only if there is nothing else. */
function ownEffects(world: World, names: string[]): Effect[] {
  const own = names.flatMap((name) => world.findEffect(name) ?? []).filter((effect) => !effect.imported);
  const listed = own.filter((effect) => !effect.name.startsWith('_'));
  return listed.length > 0 ? listed : own;
}

function openSource(mote: Mote, programme: Source, scene: Scene, parameters: Parameters, room: Room): Opened {
  const options = { work: WORK, areaCells: AREA_ROOM, withoutScripts: true, reader: readerOf(programme) };
  const makeWorld = (size: Room): World =>
    loadedInto(mote.createWorld({ ...options, ...size }), (world) =>
      world.loadSource(programme.name, programme.source),
    );

  const world = makeWorld(room);
  const { effects: names = [], hasScript = false, runsItself = false } = world.lastSource() ?? {};
  const effects = ownEffects(world, names).map((effect) => describeEffect(world, effect));
  const chosen = effects.find(({ name }) => name === programme.effect);
  const effect = chosen ?? (runsItself ? undefined : effects.at(0));
  if (effect) {
    const take = { setting: settingOf(scene, effect), seed: scene.seed, parameters };
    return {
      loaded: { kind: 'effect', effects, effect, space: effect.space, hasScript },
      run: new EffectRun(effect, world, room, makeWorld, take),
    };
  }
  world.dispose();
  const run = runsItself ? new ScriptRun(scriptOf(mote, programme), scene.seed) : undefined;
  return { loaded: { kind: run ? 'script' : 'nothing', effects, space: run?.view.space, hasScript }, run };
}

/** It throws a MoteError if the programme is refused. */
export function open(mote: Mote, programme: Programme, scene: Scene, parameters: Parameters, room: Room): Opened {
  if (programme.kind === 'source') return openSource(mote, programme, scene, parameters, room);
  const run = new RecordingRun(mote, programme.bytes);
  return { loaded: { kind: 'recording', effects: [], space: run.view.space, hasScript: false }, run };
}
