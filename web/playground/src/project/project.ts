// A project is all that the workbench holds: what a draft saves, and a link carries.
import { defaultScene, readScene } from '../stage/scene.ts';
import type { Scene } from '../stage/scene.ts';
import type { Parameters, ParameterValue } from '../stage/types.ts';
import { byteSize } from '../ui/words.ts';
import { pngPixels } from './images.ts';
import { baseName, pathBeside } from './imports.ts';
import { limits, Refusal } from './limits.ts';
import { commentOrString } from './patterns.ts';
import { decodeText } from './text.ts';

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Project {
  /** The source's file name. If it is a recording's, that is among the files and there is no source. */
  name: string;
  source: string;
  /** Images, and sources to import. */
  files: ReadonlyMap<string, Bytes>;
  /** The one of the source's effects that plays, and its values that differ from the source's. */
  effect?: string;
  parameters: Parameters;
  scene: Scene;
}

export const isRecording = (name: string): boolean => name.endsWith('.moterec');
export const isSource = (name: string): boolean => name.endsWith('.mote');
const isPngName = (name: string): boolean => /\.png$/i.test(name);
export const stemOf = (name: string): string => name.replace(/\.[^.]*$/, '');

export function newProject(name: string, source: string, files: Project['files'] = new Map()): Project {
  return { name, source, files, parameters: {}, scene: defaultScene() };
}

/** A name that is safe to show and to save under: no folder, and no control or direction characters. */
export function plainName(name: string): string {
  const base = name.split(/[/\\]/).at(-1) ?? '';
  return base.slice(-limits.nameLength).replace(/[\p{C}\p{Zl}\p{Zp}:*?"<>|`]/gu, '_').replace(/^[.\s]+/, '') || 'file';
}

/** Whether it is safe to unpack a file at this path: it stays within the folder. */
export const isPlainPath = (path: string): boolean => path.length <= 500 && path.split('/').every((part) => plainName(part) === part);

export function checkFiles(files: Project['files']): void {
  if (files.size > limits.files) throw new Refusal(`That makes ${files.size} files, and an effect may have ${limits.files}.`);
  let bytes = 0;
  let pixels = 0;
  for (const [name, contents] of files) {
    bytes += contents.length;
    if (isPngName(name)) pixels += pngPixels(name, contents);
    else if (!isSource(name) && !isRecording(name)) throw new Refusal(`\`${name}\` is not a \`.mote\`, \`.moterec\` or \`.png\` file.`);
  }
  if (bytes > limits.allFileBytes) throw new Refusal(`The files come to more than ${byteSize(limits.allFileBytes)}.`);
  if (pixels > limits.allImagePixels) throw new Refusal(`The images come to more than ${limits.allImagePixels / 2 ** 20} megapixels.`);
}

export function companionsOf({ name: own, files }: Project): Map<string, string> {
  return new Map([...files].filter(([name]) => isSource(name) && name !== own).map(([name, bytes]) => [name, decodeText(bytes)]));
}

/** The images by their own names, and by each path that ends in one, such as "art/spark.png", in the source or in `imported`. */
export function imagesOf({ name, source, files }: Project, imported: [path: string, text: string][] = []): Map<string, Bytes> {
  const images = new Map([...files].filter(([file]) => isPngName(file)));
  if (images.size === 0) return images;
  const namedIn = new Map<string, string[]>();
  for (const [from, text] of [[name, source], ...imported]) {
    if (!namedIn.has(text)) namedIn.set(text, stringsIn(text).filter((named) => images.has(baseName(named))).slice(0, limits.paths));
    for (const named of namedIn.get(text) ?? []) {
      const [path, bytes] = [pathBeside(from, named), images.get(baseName(named))];
      if (bytes && images.size < limits.paths && isPlainPath(path)) images.set(path, bytes);
    }
  }
  return images;
}

/** Each once, but not those in comments. */
function stringsIn(source: string): string[] {
  return [...new Set(Array.from(source.matchAll(commentOrString), ([, text = '']) => text))];
}

export function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

const isNumber = (value: unknown): value is number => Number.isFinite(value);
const isWord = (value: unknown): value is string => typeof value === 'string' && /^\w{1,200}$/.test(value) && value !== '__proto__';

function readValue(value: unknown): ParameterValue | undefined {
  if (isNumber(value) || typeof value === 'boolean') return value;
  if (typeof value === 'string') return value.length <= 4096 ? value : undefined;
  if (Array.isArray(value)) return value.length > 0 && value.length <= 64 && value.every(isNumber) ? value : undefined;
  const { x, y } = fieldsOf(value);
  return isNumber(x) && isNumber(y) ? { x, y } : undefined;
}

/** Makes a project, with no files, of JSON from anywhere. Only the source is needed; the rest has defaults. */
export function readProject(json: unknown): Project | undefined {
  const { name, source, effect, parameters, scene } = fieldsOf(json);
  if (typeof source !== 'string') return undefined;
  const given = typeof name === 'string' ? plainName(name) : 'shared.mote';
  const project = newProject(isSource(given) || isRecording(given) ? given : `${given}.mote`, source.replace(/\r\n?/g, '\n'));
  if (isWord(effect)) project.effect = effect;
  project.scene = readScene(scene);
  for (const [key, value] of Object.entries(fieldsOf(parameters)).slice(0, 64)) {
    const sound = readValue(value);
    if (isWord(key) && sound !== undefined) project.parameters[key] = sound;
  }
  return project;
}
