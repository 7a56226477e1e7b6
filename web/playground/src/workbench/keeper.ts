// The open project, and its tie to a draft. Browsing saves nothing: the first real change starts the draft.
import { newId } from '../project/drafts.ts';
import type { Drafts } from '../project/drafts.ts';
import { newProject } from '../project/project.ts';
import type { Project } from '../project/project.ts';
import { draftAddress } from '../routes.ts';
import { toast } from '../ui/toast.ts';

export interface Opening {
  project: Project;
  /** The draft that it is, or that it will be. */
  id?: string;
  isDraft: boolean;
}

const bothKept = 'Another tab changed this effect too. Both versions are kept, under Your work.';

export class Keeper {
  project = newProject('', '');

  readonly #drafts: Drafts;
  #id = '';
  #isDraft = false;
  #wroteLast = false;

  /** `onElsewhere` is called once another tab's changes to this draft are in `project`. */
  constructor(drafts: Drafts, onElsewhere: () => void) {
    this.#drafts = drafts;
    drafts.addEventListener('elsewhere', (event) => {
      if ((event as CustomEvent<string>).detail === this.#id) void this.#follow(onElsewhere);
    });
    drafts.addEventListener('moved', (event) => this.#move(...(event as CustomEvent<[string, string]>).detail));
    drafts.addEventListener('deleted', (event) => {
      if ((event as CustomEvent<string>).detail === this.#id && this.#isDraft) this.#offerToKeep();
    });
    addEventListener('beforeunload', (event) => {
      if (this.state === 'unsaved') event.preventDefault();
    });
  }

  get state(): 'untouched' | 'saved' | 'unsaved' {
    if (!this.#isDraft) return 'untouched';
    return this.#drafts.isStored(this.#id) ? 'saved' : 'unsaved';
  }

  open({ project, id = newId(), isDraft }: Opening): void {
    this.project = project;
    this.#id = id;
    this.#isDraft = isDraft;
    this.#wroteLast = false;
  }

  close(): void {
    this.#id = '';
    this.#isDraft = false;
  }

  /** A change that is not `worthKeeping`, such as a new aim, is saved only if there is a draft already. */
  change(changes: Partial<Project>, worthKeeping = true): void {
    this.project = { ...this.project, ...changes };
    if (!this.#id || (!worthKeeping && !this.#isDraft)) return;
    const wanted = this.#id;
    const wasDraft = this.#isDraft;
    this.#isDraft = this.#wroteLast = true;
    this.#id = this.#drafts.save(wanted, this.project);
    if (this.#id !== wanted) toast(bothKept);
    if (this.#id !== wanted || !wasDraft) history.replaceState(null, '', draftAddress(this.#id));
  }

  /** A change that follows from another. Only the tab that made that one saves it, or two tabs would clash. */
  adjust(changes: Partial<Project>): void {
    const alters = Object.entries(changes).some(([key, value]) => JSON.stringify(value) !== JSON.stringify(this.project[key as keyof Project]));
    if (alters && this.#wroteLast) this.change(changes, false);
    else this.project = { ...this.project, ...changes };
  }

  #move(from: string, to: string): void {
    toast(bothKept);
    if (from !== this.#id || !this.#wroteLast) return;
    this.#id = to;
    history.replaceState(null, '', draftAddress(to));
  }

  #offerToKeep(): void {
    this.#wroteLast = false;
    toast('Another tab deleted this draft. A change here saves it again.', { label: 'Keep it', run: () => this.change({}) });
  }

  async #follow(onElsewhere: () => void): Promise<void> {
    if (this.state === 'unsaved') return;
    // A change here while that loads goes to a new draft, and so changes the id.
    const id = this.#id;
    const project = await this.#drafts.load(id);
    if (!project || id !== this.#id) return;
    this.project = project;
    this.#isDraft = true;
    this.#wroteLast = false;
    onElsewhere();
  }
}
