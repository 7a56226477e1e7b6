// A project as the text of a link: a version, a dot, and its JSON in zlib and then in URL-safe base64.
// It goes after the `#`, which a browser sends to no server.
import { byteSize } from '../ui/words.ts';
import { limits, Refusal } from './limits.ts';
import { checkFiles, fieldsOf, isRecording, plainName, readProject } from './project.ts';
import type { Bytes, Project } from './project.ts';

const version = '1';
const damaged = 'It is damaged, or was cut short on its way. Ask for it again, or for the `.mote` file.';

function toBase64(bytes: Uint8Array): string {
  const letters = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
  return btoa(letters).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function fromBase64(text: string): Bytes {
  return Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (letter) => letter.charCodeAt(0));
}

async function unpack(packed: Bytes): Promise<string> {
  // A browser unpacks all of a piece at once, and a piece can grow a thousandfold. So the pieces are small.
  const pieceBytes = 1024;
  let fed = 0;
  const pieces = new ReadableStream<Bytes>({
    pull: (queue) => (fed < packed.length ? queue.enqueue(packed.slice(fed, (fed += pieceBytes))) : queue.close()),
  });
  const reader = pieces.pipeThrough(new DecompressionStream('deflate')).getReader();
  const parts: Bytes[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > limits.unpackedLinkBytes) {
      await reader.cancel();
      throw new Refusal(`It unpacks to more than ${byteSize(limits.unpackedLinkBytes)}, which is too much for a link.`);
    }
    parts.push(part.value);
  }
  return new Blob(parts).text();
}

/** Undefined if the project is too large for a link. */
export async function packLink(project: Project): Promise<string | undefined> {
  if ([...project.files.values()].reduce((sum, { length }) => sum + length, 0) > limits.unpackedLinkBytes) return undefined;
  const json = new Blob([JSON.stringify({ ...project, files: [...project.files].map(([name, bytes]) => [name, toBase64(bytes)]) })]);
  if (json.size > limits.unpackedLinkBytes) return undefined;
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const text = `${version}.${toBase64(new Uint8Array(packed))}`;
  return text.length <= limits.linkLength ? text : undefined;
}

export async function unpackLink(text: string): Promise<Project> {
  if (text.length > limits.linkLength) {
    throw new Refusal(`It has ${text.length.toLocaleString('en')} characters, and a link may have ${limits.linkLength.toLocaleString('en')}.`);
  }
  // A link at the end of a sentence often takes the full stop or the bracket with it.
  const [, madeBy, body] = /^(\d+)\.([\w-]+)[.,;:!?)\]]*$/.exec(text) ?? [];
  if (!body) throw new Refusal(damaged);
  if (madeBy !== version) throw new Refusal('It was made by a newer version of the playground.');
  try {
    const json: unknown = JSON.parse(await unpack(fromBase64(body)));
    const project = readProject(json);
    if (!project) throw new Refusal(damaged);
    if (project.source.length > limits.sourceBytes) throw new Refusal(`Its source is larger than ${byteSize(limits.sourceBytes)}, the most that Mote loads.`);
    const listed = (fieldsOf(json).files ?? []) as [string, string][];
    if (listed.length > limits.files) throw new Refusal(`It holds more than ${limits.files} files.`);
    const files = new Map(listed.map(([name, bytes]) => [plainName(name), fromBase64(bytes)]));
    checkFiles(files);
    // A recording is among its files, and a source never is: such a file would be one that the editor does not show.
    if (isRecording(project.name) !== files.has(project.name)) throw new Refusal(damaged);
    return { ...project, files };
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(damaged);
  }
}
