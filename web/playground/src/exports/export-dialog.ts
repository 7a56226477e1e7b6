import './exports.css';

import { companionsOf, imagesOf, isRecording, isSource, stemOf } from '../project/project.ts';
import type { Project } from '../project/project.ts';
import type { Stage } from '../stage/types.ts';
import { button, Choice } from '../ui/buttons.ts';
import { showDialog } from '../ui/dialog.ts';
import { el } from '../ui/dom.ts';
import { copyButton, download } from '../ui/handover.ts';
import { byteSize, withCode } from '../ui/words.ts';
import { downloadName, downloadProject } from './files.ts';
import { languages, snippet } from './snippets.ts';
import type { Language } from './snippets.ts';

let lastLanguage: Language = 'javascript';

function gifOffer(name: string, stage: Stage, signal: AbortSignal): HTMLElement {
  const note = el('p', { class: 'soft', role: 'status' }, 'One whole run, as the stage is set up now.');
  const progress = el('progress', { 'aria-label': 'Filming', hidden: true });
  async function film(): Promise<void> {
    if (!progress.hidden) return;
    Object.assign(progress, { hidden: false, value: 0 });
    try {
      const gif = await stage.exportGif({ signal, onProgress: (done) => (progress.value = done) });
      download(`${name}.gif`, gif);
      note.replaceChildren(...withCode(`Downloaded \`${name}.gif\`, ${byteSize(gif.size)}.`));
    } catch (error) {
      note.textContent = error instanceof Error ? error.message : String(error);
    }
    progress.hidden = true;
  }
  return el('section', { class: 'offer' }, el('h3', {}, 'A GIF'), note, el('div', { class: 'row' }, button('Make a GIF', () => void film(), '', 'download'), progress));
}

function fileOffer(project: Project, note: string): HTMLElement {
  const save = button(`Download ${downloadName(project)}`, () => downloadProject(project), 'primary', 'download');
  return el('section', { class: 'offer' }, el('h3', {}, 'The file'), el('p', { class: 'soft' }, ...withCode(note)), el('div', { class: 'row' }, save));
}

function tinted(code: string): (Node | string)[] {
  const classOf = (part: string): string => (part.startsWith('"') ? 'code-string' : /^\d/.test(part) ? 'code-value' : 'code-comment');
  return code.split(/("[^"\n]*"|\/\*.*\*\/|(?:\/\/|#) .*|\b\d[\d.]*)/).map((part, index) => (index % 2 ? el('span', { class: classOf(part) }, part) : part));
}

function codeOffer(project: Project, { loaded: { effect, space, hasScript } }: Stage): HTMLElement {
  const subject = {
    file: project.name,
    effect,
    inPixels: space === 'pixels',
    isRecording: isRecording(project.name),
    needsLibrary: hasScript && [project.source, ...companionsOf(project).values()].some((text) => /\bplay\b/.test(text)),
    images: [...imagesOf(project).keys()].filter((path) => project.files.has(path)),
    hasImports: [...project.files.keys()].some(isSource),
  };
  const code = el('pre', { tabindex: 0, role: 'region', 'aria-label': 'Code' });
  const show = (language: Language): void => {
    lastLanguage = language;
    tabs.show(language);
    code.replaceChildren(...tinted(snippet(language, subject)));
  };
  const tabs = new Choice('Language', Object.entries(languages) as [Language, string][], show);
  show(lastLanguage);
  const head = el('div', { class: 'row' }, el('h3', {}, 'Play the file from'), tabs.element, copyButton('Copy', code));
  return el('section', { class: 'snippet prose' }, head, code);
}

/** `project` has the sliders' values in its source. `fileNote` says what is in the file. */
export function showExports(project: Project, fileNote: string, stage: Stage): void {
  const closed = new AbortController();
  const offers = el('div', { class: 'offers' }, fileOffer(project, fileNote), gifOffer(stage.loaded.effect?.name ?? stemOf(project.name), stage, closed.signal));
  showDialog({ title: 'Export', wide: true, onClose: () => closed.abort() }, offers, stage.loaded.kind !== 'nothing' && codeOffer(project, stage));
}
