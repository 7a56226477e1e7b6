import { zipSync } from 'fflate';

import { isRecording, stemOf } from '../project/project.ts';
import type { Project } from '../project/project.ts';
import { download } from '../ui/handover.ts';
import { reasonOf, showNotice } from '../ui/notice.ts';
import { bundleOf } from './bundle.ts';

/** An effect with images or imports goes as a zip, so that it plays wherever it is unpacked. */
export function downloadName({ name, files }: Project): string {
  return files.size > (isRecording(name) ? 1 : 0) ? `${stemOf(name)}.zip` : name;
}

export function downloadProject(project: Project): void {
  const name = downloadName(project);
  try {
    const bundle = bundleOf(project);
    const contents = name === project.name ? bundle.get(name) : zipSync(Object.fromEntries(bundle), { level: 0 });
    download(name, new Blob([contents as Uint8Array<ArrayBuffer>], { type: 'application/octet-stream' }));
  } catch (error) {
    showNotice('That could not be exported', [reasonOf(error)]);
  }
}
