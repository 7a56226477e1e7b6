// Opens what an address or some files name, in the workbench. This half of the site is fetched apart from the gallery.
import { ToolsWorker } from '../language/tools-worker.ts';
import { newId } from '../project/drafts.ts';
import type { Drafts } from '../project/drafts.ts';
import { takeIn } from '../project/intake.ts';
import { Refusal } from '../project/limits.ts';
import { unpackLink } from '../project/link.ts';
import { isRecording, isSource } from '../project/project.ts';
import type { Project } from '../project/project.ts';
import { blankProject, exampleProject, imageProject, libraryProject } from '../project/starters.ts';
import { draftAddress, lessonDraft } from '../routes.ts';
import type { Route } from '../routes.ts';
import { lessonProject } from '../tutorial/lesson.ts';
import { showNotice } from '../ui/notice.ts';
import { toast } from '../ui/toast.ts';
import type { Opening } from './keeper.ts';
import { Workbench } from './workbench.ts';

function found(project: Project | undefined, otherwise: string): Project {
  if (!project) throw new Refusal(otherwise);
  return project;
}

export class Projects {
  readonly workbench: Workbench;

  readonly #drafts: Drafts;
  readonly #tools = new ToolsWorker();
  readonly #go: (address: string) => Promise<void>;

  constructor(drafts: Drafts, openFiles: () => void, go: (address: string) => Promise<void>) {
    this.#drafts = drafts;
    this.#go = go;
    this.workbench = new Workbench(drafts, this.#tools, openFiles);
  }

  async find({ kind, detail }: Route): Promise<Opening & { step?: number }> {
    switch (kind) {
      case 'new':
        return { project: blankProject(), isDraft: false };
      case 'effect':
        return { project: found(libraryProject(detail), 'The library has no effect of that name.'), isDraft: false };
      case 'example':
        return { project: found(exampleProject(detail), 'There is no example of that name.'), isDraft: false };
      case 'share':
        return { project: await unpackLink(detail), isDraft: false };
      case 'draft': {
        const missing = 'It names work that was deleted, or that is saved in another browser. To pass an effect on, use Share.';
        const project = found(await this.#drafts.load(detail), missing);
        if (isRecording(project.name) && !project.files.has(project.name)) throw new Error("this browser's storage failed to give the recording.");
        return { project, id: detail, isDraft: true };
      }
      case 'tutorial': {
        const step = Number(detail || 1);
        const original = found(lessonProject(step), 'The tutorial has no such step.');
        const draft = await this.#drafts.load(lessonDraft(step));
        return { project: draft ?? original, id: lessonDraft(step), isDraft: Boolean(draft), step };
      }
      default:
        throw new Refusal('It names nothing that the playground has. It may have been damaged on its way.');
    }
  }

  async openFiles(files: File[]): Promise<void> {
    const isOpen = !this.workbench.element.hidden;
    const { projects, attachments, warnings } = await takeIn(files, this.#tools, isOpen ? this.workbench.project : undefined);
    if (projects.length === 0) return isOpen ? this.#attach(attachments) : this.#start([imageProject(attachments)]);
    for (const recording of projects.filter(({ name }) => isRecording(name))) {
      const result = await this.workbench.tryRecording(recording);
      if (!result.ok) throw new Refusal(result.message);
    }
    await this.#start(projects);
    if (warnings.length > 0) showNotice('Imported, with warnings', warnings);
  }

  /** Each becomes a draft, and the first opens. */
  async #start(projects: Project[]): Promise<void> {
    const ids = projects.toReversed().map((project) => this.#drafts.save(newId(), project));
    await this.#go(draftAddress(ids[ids.length - 1]));
    if (projects.length > 1) toast(`Opened \`${projects[0].name}\`. The rest are in the gallery, under Your work.`);
  }

  #attach(files: Project['files']): void {
    this.workbench.attach(files);
    const { name, source } = this.workbench.project;
    const unused = new Map([...files].filter(([file]) => !isSource(file) && !isRecording(name) && !source.includes(`${file}"`)));
    const [first] = unused.keys();
    if (!first) return toast(`Added ${[...files.keys()].map((file) => `\`${file}\``).join(', ')}.`);
    toast(`Added. A particle in pixels shows it with \`image.file = "${first}"\`.`, {
      label: 'Make an effect of it',
      run: () => void this.#start([imageProject(unused)]),
    });
  }
}
