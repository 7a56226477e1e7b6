// The files beside the source, and the images that it names but lacks.
import { atLineStart } from '../project/patterns.ts';
import { imagesOf, isRecording } from '../project/project.ts';
import type { Project } from '../project/project.ts';
import { iconButton } from '../ui/buttons.ts';
import { el } from '../ui/dom.ts';
import { byteSize } from '../ui/words.ts';

const mostMissing = 8;
const imageSetting = atLineStart(/[^#\n]{0,200}\bimage\.file *= *"([^"\\\n]{1,200})"/);

export function showFiles(strip: HTMLElement, project: Project, remove: (name: string) => void, openFiles: () => void): void {
  const images = imagesOf(project);
  const named = new Set([...project.source.matchAll(imageSetting)].map(([, path]) => path));
  const missing = [...named].filter((path) => !images.has(path)).slice(0, mostMissing);
  const held = [...project.files].filter(([name]) => !isRecording(name));
  strip.replaceChildren(
    ...held.map(([name, bytes]) =>
      el('li', { title: byteSize(bytes.length) }, el('span', {}, name), iconButton(`Remove ${name}`, () => remove(name), 'close')),
    ),
    ...missing.map((path) => el('li', { class: 'missing' }, el('button', { class: 'button quiet', onclick: openFiles }, `${path} is missing: add it`))),
  );
  strip.hidden = strip.childElementCount === 0;
}
