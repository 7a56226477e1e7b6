// The page on which one project is changed: its source, the stage, and the parameters.
import './workbench.css';

import { Editor } from '../editor/editor.ts';
import { showExports } from '../exports/export-dialog.ts';
import { downloadName, downloadProject } from '../exports/files.ts';
import { showShare } from '../exports/share-dialog.ts';
import type { ToolsWorker } from '../language/tools-worker.ts';
import { openManual } from '../manual/links.ts';
import { ParameterPanel, standingValues } from '../parameters/panel.ts';
import { writeBack } from '../parameters/write-back.ts';
import type { Drafts } from '../project/drafts.ts';
import { checkFiles, companionsOf, imagesOf, isRecording, plainName } from '../project/project.ts';
import type { Project } from '../project/project.ts';
import { createStage } from '../stage/index.ts';
import type { LoadResult, Scene } from '../stage/index.ts';
import { lessonView, steps } from '../tutorial/lesson.ts';
import { brand } from '../ui/brand.ts';
import { button, Choice, linkButton } from '../ui/buttons.ts';
import { debounce } from '../ui/debounce.ts';
import { el } from '../ui/dom.ts';
import { toast } from '../ui/toast.ts';
import { divider } from './divider.ts';
import { showFiles } from './file-strip.ts';
import { Keeper } from './keeper.ts';
import type { Opening } from './keeper.ts';

type Pane = 'lesson' | 'parameters' | 'source';

const playAfterMilliseconds = 220;
const savedWords = { untouched: '', saved: 'Saved in this browser', unsaved: 'Not saved' };

/** What the user painted or wrote on the stage, as against where they aimed. */
const handiwork = ({ cells, text, pixels, words }: Scene): string => JSON.stringify([words, [cells, text, pixels].map((floor) => [floor?.walls, floor?.area])]);

export class Workbench {
  readonly element = el('div', { class: 'workbench', hidden: true });

  readonly #stage = createStage();
  readonly #keeper: Keeper;
  readonly #editor: Editor;
  readonly #panel: ParameterPanel;
  readonly #openFiles: () => void;
  readonly #heading = el('h1', { class: 'visually-hidden', tabindex: -1 });
  readonly #name = el('input', { class: 'field file-name', 'aria-label': 'File name', spellcheck: 'false', autocapitalize: 'off', maxlength: 100 });
  readonly #saved = el('span', { class: 'label saved' });
  readonly #lesson = el('section', { class: 'lesson', 'aria-label': 'Tutorial' });
  readonly #files = el('ul', { class: 'files', 'aria-label': 'Files' });
  readonly #loadFailure = el('p', { class: 'load-failure', role: 'status' });
  readonly #lastGood = el('span', { class: 'label last-good', hidden: true }, 'The last good version plays on');
  readonly #tabs = new Choice<Pane>('Show', [['lesson', 'Lesson'], ['parameters', 'Tune'], ['source', 'Source']], (pane) => this.#showPane(pane));
  readonly #playSoon = debounce(() => void this.#play(), playAfterMilliseconds);

  constructor(drafts: Drafts, tools: ToolsWorker, openFiles: () => void) {
    this.#openFiles = openFiles;
    this.#keeper = new Keeper(drafts, () => this.#followOtherTab());
    this.#editor = new Editor(tools, (source) => {
      this.#keeper.change({ source });
      this.#loadFailure.textContent = '';
      this.#playSoon();
    });
    this.#panel = new ParameterPanel({
      onValues: (parameters) => {
        this.#keeper.change({ parameters });
        this.#stage.setParameters(parameters);
      },
      onWriteBack: () => this.#writeBack(),
      onEffect: (effect) => {
        this.#keeper.change({ effect, source: this.#withValues()?.source ?? this.project.source, parameters: {} }, Object.keys(this.project.parameters).length > 0);
        this.#editor.replace(this.project.source, true);
        void this.#play();
      },
    });
    this.#stage.on('scene', (scene) => this.#keeper.change({ scene: structuredClone(scene) }, handiwork(scene) !== handiwork(this.project.scene)));
    this.#stage.on('reveal', ({ line, column }) => {
      this.#showPane('source');
      this.#editor.reveal(line ?? 1, column ?? 1);
    });
    this.#name.onchange = () => this.#rename();
    drafts.addEventListener('change', () => this.#showSaved());
    addEventListener('keydown', (event) => {
      if (this.element.hidden || event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      downloadProject(this.#withValues() ?? this.project);
    });
    this.element.append(this.#topBar(), this.#panes());
  }

  get project(): Project {
    return this.#keeper.project;
  }

  open(opening: Opening, step?: number): void {
    const { name, source, scene } = opening.project;
    this.#keeper.open(opening);
    this.element.hidden = false;
    this.element.classList.toggle('recording', isRecording(name));
    this.#lesson.hidden = !step;
    this.#lesson.replaceChildren(...(step ? lessonView(step, (original) => this.#editor.replace(original)) : []));
    this.#tabs.buttons.get('lesson')?.toggleAttribute('hidden', !step);
    this.#showPane(step ? 'lesson' : 'parameters');
    this.#editor.open(this.project, companionsOf(this.project), step && source === steps[step - 1].source ? steps[step - 1].freshLines : []);
    this.#stage.clear();
    this.#stage.setScene(scene);
    this.#panel.show(this.#stage.loaded, {});
    this.#loadFailure.textContent = '';
    this.#showName();
    this.#showSaved();
    (this.#lesson.querySelector('h2') ?? this.#heading).focus({ preventScroll: true });
    void this.#play();
  }

  close(): void {
    this.#keeper.close();
    this.#stage.clear();
    this.element.hidden = true;
  }

  /** It refuses files that would put the project past a limit. */
  attach(added: Project['files']): void {
    const files = new Map([...this.project.files, ...added]);
    checkFiles(files);
    this.#setFiles(files);
  }

  /** If the recording is not sound, what was playing plays on. */
  tryRecording(project: Project): Promise<LoadResult> {
    return this.#stage.loadRecording(project.files.get(project.name) ?? new Uint8Array(), project.name, imagesOf(project));
  }

  #topBar(): HTMLElement {
    const actions = el(
      'nav',
      { class: 'row', 'aria-label': 'Actions' },
      button('Manual', () => openManual(), 'quiet', 'book'),
      button('Open', this.#openFiles, 'quiet', 'folder'),
      button('Export', () => void this.#export(), '', 'download'),
      button('Share', () => void showShare(this.project), 'primary', 'link'),
    );
    return el('header', { class: 'bar' }, this.#heading, brand(), linkButton('Gallery', '#', 'quiet back', 'left'), this.#name, this.#saved, actions);
  }

  #panes(): HTMLElement {
    const { element: code, problems } = this.#editor;
    const format = button('Format', () => void this.#editor.format(), 'quiet');
    const footer = el('footer', { class: 'row' }, problems.summary, this.#lastGood, format);
    const source = el('section', { class: 'source', 'aria-label': 'Editor' }, this.#files, code, problems.list, this.#loadFailure, footer);
    const panes = el('main', { class: 'panes' });
    this.#tabs.element.classList.add('tabs');
    panes.append(this.#tabs.element, this.#lesson, source, divider(panes, source), el('div', { class: 'stage-pane' }, this.#stage.element), this.#panel.element);
    return panes;
  }

  /** A narrow screen has room for one, under the stage. */
  #showPane(pane: Pane): void {
    this.#tabs.show(pane);
    this.element.dataset.pane = pane;
  }

  #showName(): void {
    const { name } = this.project;
    this.#name.value = this.#heading.textContent = name;
    this.#name.readOnly = isRecording(name);
    document.title = `${name} · Mote`;
  }

  #showSaved(): void {
    const { state } = this.#keeper;
    this.#saved.textContent = savedWords[state];
    this.#saved.classList.toggle('unsaved', state === 'unsaved');
  }

  #rename(): void {
    const name = `${plainName(this.#name.value.trim().replace(/\.mote$/i, ''))}.mote`;
    if (this.project.files.has(name)) toast(`A file beside this one is called \`${name}\` already.`);
    else if (this.#name.value.trim()) this.#keeper.change({ name });
    this.#showName();
    this.#editor.setFiles(this.project.name, companionsOf(this.project));
    void this.#play();
  }

  #setFiles(files: Project['files']): void {
    this.#keeper.change({ files });
    this.#editor.setFiles(this.project.name, companionsOf(this.project));
    void this.#play();
  }

  #removeFile(name: string): void {
    const removed = new Map([...this.project.files].filter(([each]) => each === name));
    this.#setFiles(new Map([...this.project.files].filter(([each]) => each !== name)));
    toast(`Removed \`${name}\`.`, { label: 'Undo', run: () => this.attach(removed) });
  }

  #followOtherTab(): void {
    this.#editor.replace(this.project.source, true);
    this.#editor.setFiles(this.project.name, companionsOf(this.project));
    this.#stage.setScene(this.project.scene);
    this.#showName();
    this.#showSaved();
    this.#playSoon();
  }

  async #play(): Promise<void> {
    if (this.element.hidden) return;
    const { project } = this;
    const { name, source, effect, parameters } = project;
    const before = this.#stage.loaded.effect;
    showFiles(this.#files, project, (file) => this.#removeFile(file), this.#openFiles);
    const files = new Map<string, string | Uint8Array>([...imagesOf(project), ...companionsOf(project)]);
    const result = await (isRecording(name) ? this.tryRecording(project) : this.#stage.load(source, files, { name, effect, parameters }));
    if (!result.ok && result.superseded) return;

    this.#lastGood.hidden = result.ok || this.#stage.loaded.kind === 'nothing';
    this.#loadFailure.textContent = result.ok || source !== this.project.source ? '' : result.message;
    this.#tabs.buttons.get('source')?.classList.toggle('faulty', !result.ok);
    if (!result.ok) return void (isRecording(name) && toast(result.message));
    // With half of an effect typed there may be none, and its values should outlast that.
    const playing = result.loaded.effect;
    if (playing) this.#keeper.adjust({ parameters: standingValues(this.project.parameters, playing, before) });
    if (playing && JSON.stringify(this.project.parameters) !== JSON.stringify(parameters)) this.#stage.setParameters(this.project.parameters);
    this.#panel.show(result.loaded, this.project.parameters);
  }

  /** The project with the sliders' values in its source, if that has a place for them. */
  #withValues(): Project | undefined {
    const { effect } = this.#stage.loaded;
    const source = effect ? writeBack(this.project.source, effect, this.project.parameters) : this.project.source;
    return source === undefined ? undefined : { ...this.project, source, parameters: {} };
  }

  #writeBack(): void {
    const written = this.#withValues();
    if (written) this.#editor.replace(written.source);
    else toast('The source no longer has these parameters. Fix its errors, and try again.');
  }

  async #export(): Promise<void> {
    await this.#play();
    const written = this.#withValues();
    const notes = [
      isRecording(this.project.name) ? 'The recording.' : `Your source${written && written.source !== this.project.source ? ", with the sliders' values written in" : ''}.`,
      downloadName(this.project) !== this.project.name && 'Its other files come along in a zip.',
      this.#tabs.buttons.get('source')?.classList.contains('faulty') ? 'It has errors, and will not play until they are fixed.' : 'A game loads it as it is, and so does `mote play`.',
    ];
    showExports(written ?? this.project, notes.filter(Boolean).join(' '), this.#stage);
  }
}
