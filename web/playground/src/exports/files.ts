import { zipSync } from 'fflate';

import { imagesOf, isRecording, stemOf } from '../project/project.ts';
import type { Project } from '../project/project.ts';
import { download } from '../ui/handover.ts';

/** An effect with images or imports goes as a zip, so that it plays wherever it is unpacked. */
export function downloadName({ name, files }: Project): string {
  return files.size > (isRecording(name) ? 1 : 0) ? `${stemOf(name)}.zip` : name;
}

export function downloadProject(project: Project): void {
  const own = project.files.get(project.name) ?? new TextEncoder().encode(project.source);
  const name = downloadName(project);
  const contents = name === project.name ? own : zipSync(Object.fromEntries([...project.files, ...imagesOf(project), [project.name, own]]), { level: 0 });
  download(name, new Blob([contents as Uint8Array<ArrayBuffer>], { type: 'application/octet-stream' }));
}
