import { el } from '../ui/dom.ts';
import type { LinkMaker } from '../ui/markdown.ts';
import { reasonOf, showNotice } from '../ui/notice.ts';

export const pageTitles = { language: 'Language', reference: 'Reference', drawing: 'Drawing', scripts: 'Scripts', playground: 'Playground' };
export type PageName = keyof typeof pageTitles;

/** The manual is fetched when it is first asked for. */
export function openManual(page: PageName = 'language', anchor = ''): void {
  import('./manual.ts').then(
    ({ showManual }) => showManual(page, anchor),
    (error: unknown) => showNotice('The manual did not load', [reasonOf(error)]),
  );
}

/** A link between the docs' pages works if the site has that page, and is plain text if not. */
export const manualLink: LinkMaker = (href, label) => {
  const [, page, anchor] = /^(\w+)\.md(?:#(.*))?$/.exec(href) ?? [];
  if (page === 'gallery') return el('a', { href: '#' }, ...label);
  if (!Object.hasOwn(pageTitles, page)) return undefined;
  const onclick = (event: Event): void => {
    event.preventDefault();
    openManual(page as PageName, anchor);
  };
  return el('a', { href: '#', onclick }, ...label);
};
