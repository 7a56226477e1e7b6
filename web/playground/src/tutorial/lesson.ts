import page from '../../../../docs/tutorial.md?raw';
import { manualLink } from '../manual/links.ts';
import { newProject } from '../project/project.ts';
import type { Project } from '../project/project.ts';
import { iconButton, linkButton } from '../ui/buttons.ts';
import { el } from '../ui/dom.ts';
import { markdown } from '../ui/markdown.ts';
import { stepsOf } from './steps.ts';

/** Addresses count them from 1. */
export const steps = stepsOf(page);

export function lessonProject(number: number): Project | undefined {
  if (!(number - 1 in steps)) return undefined;
  const { file, source, earlierFiles } = steps[number - 1];
  return newProject(file, source, new Map([...earlierFiles].map(([name, text]) => [name, new TextEncoder().encode(text)])));
}

export function lessonView(number: number, restore: (source: string) => void): HTMLElement[] {
  const { title, text, source, freshLines } = steps[number - 1];
  const stop = (step: { title: string }, index: number): HTMLElement =>
    el('a', { href: `#tutorial/${index + 1}`, title: step.title, 'aria-label': `Step ${index + 1}: ${step.title}`, 'aria-current': index + 1 === number && 'step' }, String(index + 1));
  const onward = number < steps.length ? linkButton('Next', `#tutorial/${number + 1}`, 'primary') : linkButton('Finish', '#', 'primary');
  const reset = iconButton('Reset this step', () => restore(source), 'undo');
  return [
    el(
      'div',
      { class: 'lesson-text', tabindex: 0 },
      el('header', {}, el('h2', { tabindex: -1 }, title), el('p', { class: 'label' }, `Step ${number} of ${steps.length}`, freshLines.length > 0 && ', with its new lines marked')),
      el('div', { class: 'prose' }, ...markdown(text, manualLink)),
    ),
    el('footer', { class: 'row' }, el('nav', { class: 'stops', 'aria-label': 'Steps' }, ...steps.map(stop)), reset, onward),
  ];
}
