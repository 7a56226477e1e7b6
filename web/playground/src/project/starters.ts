// The projects that a user starts from.
import { excerpt } from './excerpt.ts';
import { newProject, stemOf } from './project.ts';
import type { Bytes, Project } from './project.ts';
import blank from './starters/blank.mote?raw';
import sprite from './starters/sprite.mote?raw';

const library = import.meta.glob<string>('../../../../effects/*.mote', { query: '?raw', import: 'default', eager: true });
const examples = import.meta.glob<string>('../../../../examples/*.mote', { query: '?raw', import: 'default', eager: true });

export function blankProject(): Project {
  return newProject('sparkler.mote', blank);
}

export function libraryProject(effect: string): Project | undefined {
  for (const file of Object.values(library)) {
    const source = file.includes(`effect ${effect}`) ? excerpt(file, effect) : undefined;
    if (source) return { ...newProject(`${effect}.mote`, source), effect };
  }
  return undefined;
}

export function exampleProject(name: string): Project | undefined {
  const found = Object.entries(examples).find(([path]) => path.endsWith(`/${name}.mote`));
  return found && newProject(`${name}.mote`, found[1]);
}

/** A fountain of the first image. */
export function imageProject(images: ReadonlyMap<string, Bytes>): Project {
  const [name] = images.keys();
  const source = sprite.replace('"sprite.png"', () => `"${name.replaceAll('#', '\\#')}"`);
  return newProject(`${stemOf(name)}_fountain.mote`, source, images);
}
