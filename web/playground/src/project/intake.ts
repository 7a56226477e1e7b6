// Sorts the files that a user drops or opens. A file is known by its contents, more than by its name.
import type { NamedFile } from '../../../native/tools.ts';
import type { ToolsWorker } from '../language/tools-worker.ts';
import { byteSize } from '../ui/words.ts';
import { asPng, isImage, isPng, isTiff } from './images.ts';
import { baseName, importedBy } from './imports.ts';
import { limits, Refusal } from './limits.ts';
import { checkFiles, companionsOf, isSource, newProject, plainName, stemOf } from './project.ts';
import type { Bytes, Project } from './project.ts';
import { decodeText, startsWith } from './text.ts';

export interface Intake {
  /** Each has the images, and the sources that it imports. */
  projects: Project[];
  /** Those that came with no source: images, and what the open source imports. */
  attachments: Map<string, Bytes>;
  warnings: string[];
}

interface Arrival extends NamedFile {
  bytes: Bytes;
}

const whatOpens = 'The playground opens `.mote` files, recordings, images, and particle files from Particle Designer or libGDX.';

async function read(files: File[]): Promise<Arrival[]> {
  if (files.length > limits.files) throw new Refusal(`That is ${files.length} files. Open at most ${limits.files} at a time.`);
  if (files.reduce((sum, { size }) => sum + Math.min(size, limits.fileBytes), 0) > limits.allFileBytes) {
    throw new Refusal(`The files come to more than ${byteSize(limits.allFileBytes)}.`);
  }
  return Promise.all(
    files.map(async (file) => {
      const name = plainName(file.name);
      if (file.size > limits.fileBytes) throw new Refusal(`\`${name}\` is ${byteSize(file.size)}, and a file may have ${byteSize(limits.fileBytes)}.`);
      const contents = await file.arrayBuffer().catch(() => undefined);
      if (!contents) throw new Refusal(`\`${name}\` could not be read. If it is a folder, open the files in it.`);
      if (contents.byteLength === 0) throw new Refusal(`\`${name}\` is empty.`);
      return { name, bytes: new Uint8Array(contents) };
    }),
  );
}

function asSource({ name, bytes }: Arrival): Project {
  if (startsWith(bytes, 'PK\x03\x04')) throw new Refusal(`\`${name}\` is an archive. Unpack it, and open its files together.`);
  if (/\.(?:png|jpe?g|gif|webp)$/i.test(name)) throw new Refusal(`\`${name}\` is damaged: it does not start as an image does.`);
  if (!/^[^.]*$|\.(?:mote|txt)$/i.test(name)) throw new Refusal(`\`${name}\` is of a kind that Mote does not know. ${whatOpens}`);
  if (bytes.length > limits.sourceBytes) throw new Refusal(`\`${name}\` is ${byteSize(bytes.length)}, and a source may have ${byteSize(limits.sourceBytes)}.`);
  const source = decodeText(bytes);
  if (source.includes('\0')) throw new Refusal(`\`${name}\` is not text, so it is damaged or is no Mote source.`);
  return newProject(`${name.replace(/(?:\.mote)?(?:\.txt)?$/i, '')}.mote`, source);
}

/** A source opens even where the importers have failed to load. */
async function isForeign({ name, bytes }: Arrival, tools: ToolsWorker): Promise<boolean> {
  try {
    return (await tools.call('identify', name, bytes)) !== 'unknown';
  } catch (error) {
    if (/\.mote$/i.test(name)) return false;
    throw error;
  }
}

async function imported(file: Arrival, beside: Arrival[], tools: ToolsWorker, warnings: string[]): Promise<Project> {
  const { effectName, source, images, diagnostics } = await tools.call('importEffect', file.name, file.bytes, { beside });
  const notes = diagnostics.map(({ message, hint, line }) => `\`${file.name}\`${line ? `, line ${line}` : ''}: ${message}${hint ? `; ${hint}` : ''}.`);
  if (!source) throw new Refusal(notes.join(' '));
  warnings.push(...notes.slice(0, 20));
  if (beside.length === 0 && diagnostics.some(({ message }) => message.includes('image'))) warnings.push('To bring its images along, open them together with it.');
  return newProject(`${effectName}.mote`, source, new Map(images.map(({ name, bytes }) => [name, bytes as Bytes])));
}

/** Those of `sources` that the project imports, directly, through one another, or through the companions that it has. */
function companionsFor(project: Project, sources: Project[]): Map<string, Bytes> {
  const offered = new Map(sources.filter(({ name }) => name !== project.name).map(({ name, source }) => [name, source]));
  const wanted = new Set([...importedBy(project.source, new Map([...companionsOf(project), ...offered])).keys()].map(baseName));
  return new Map([...offered].filter(([name]) => wanted.has(name)).map(([name, source]) => [name, new TextEncoder().encode(source)]));
}

async function pngsOf(images: Arrival[]): Promise<Map<string, Bytes>> {
  const pngs = new Map<string, Bytes>();
  for (const { name, bytes } of images) pngs.set(isPng(bytes) && /\.png$/i.test(name) ? name : `${stemOf(name)}.png`, await asPng(name, bytes));
  return pngs;
}

/** It takes all of the files, or refuses them all. `open` is what the editor holds, if it shows. */
export async function takeIn(files: File[], tools: ToolsWorker, open?: Project): Promise<Intake> {
  const arrivals = await read(files);
  const images = arrivals.filter(({ bytes }) => isImage(bytes));
  const warnings: string[] = [];
  const foreign: Project[] = [];
  const recordings: Project[] = [];
  const sources: Project[] = [];
  for (const file of arrivals.filter((arrival) => !images.includes(arrival))) {
    if (startsWith(file.bytes, 'MOTEREC') || /\.moterec$/i.test(file.name)) {
      const name = `${stemOf(file.name)}.moterec`;
      recordings.push(newProject(name, '', new Map([[name, file.bytes]])));
    } else if (!(await isForeign(file, tools))) {
      sources.push(asSource(file));
    } else {
      foreign.push(await imported(file, images, tools, warnings));
    }
  }

  // An importer has taken the images that it wants, and can read a TIFF where the browser cannot.
  const onlyForeign = foreign.length > 0 && sources.length + recordings.length === 0;
  const pngs = await pngsOf(onlyForeign ? [] : images.filter(({ bytes }) => foreign.length === 0 || !isTiff(bytes)));
  const forOpenSource = open ? companionsFor(open, sources) : new Map<string, Bytes>();
  if (forOpenSource.size === sources.length && foreign.length + recordings.length === 0) {
    const attachments = new Map([...pngs, ...forOpenSource]);
    checkFiles(attachments);
    return { projects: [], attachments, warnings };
  }

  const whole = [...sources, ...recordings].map((project) => ({ ...project, files: new Map([...project.files, ...pngs, ...companionsFor(project, sources)]) }));
  const isImported = ({ name }: Project): boolean => isSource(name) && whole.some((other) => other.files.has(name));
  const projects = [...whole.filter((project) => !isImported(project)), ...whole.filter(isImported)];
  for (const project of projects) checkFiles(project.files);
  return { projects: [...foreign, ...projects], attachments: new Map(), warnings };
}
