// What an export holds, and where.
import { baseName, importedBy } from '../project/imports.ts';
import { limits, Refusal } from '../project/limits.ts';
import { companionsOf, imagesOf, isPlainPath, isRecording } from '../project/project.ts';
import type { Bytes, Project } from '../project/project.ts';
import { byteSize } from '../ui/words.ts';

/** The project's own file, and each other under its name and at each path in the folder that a source gives it. */
export function bundleOf(project: Project): Map<string, Bytes> {
  const { name, source, files } = project;
  const companions = companionsOf(project);
  const imported = [...importedBy(source, companions)].filter(([path]) => isPlainPath(path));
  const bundle = imagesOf(project, imported);
  for (const [path] of [...companions, ...imported]) bundle.set(path, files.get(baseName(path)) ?? new Uint8Array());
  bundle.set(name, (isRecording(name) ? files.get(name) : undefined) ?? new TextEncoder().encode(source));
  if ([...bundle.values()].reduce((sum, { length }) => sum + length, 0) > limits.exportBytes) {
    throw new Refusal(`The source names its files in so many folders that the copies come to more than ${byteSize(limits.exportBytes)}. Give each file one path.`);
  }
  return bundle;
}
