import './manual.css';

import drawing from '../../../../docs/drawing.md?raw';
import language from '../../../../docs/language.md?raw';
import playground from '../../../../docs/playground.md?raw';
import reference from '../../../../docs/reference.md?raw';
import scripts from '../../../../docs/scripts.md?raw';
import { Choice } from '../ui/buttons.ts';
import { showDialog } from '../ui/dialog.ts';
import { el } from '../ui/dom.ts';
import { markdown } from '../ui/markdown.ts';
import { manualLink, pageTitles } from './links.ts';
import type { PageName } from './links.ts';

const pages: Record<PageName, string> = { language, reference, drawing, scripts, playground };
const text = el('article', { class: 'prose manual', tabindex: 0 });
const tabs = new Choice('Page', Object.entries(pageTitles) as [PageName, string][], (page) => showManual(page, ''));
tabs.element.classList.add('manual-pages');

const anchorOf = (heading: Element): string => (heading.textContent ?? '').toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-');

export function showManual(page: PageName, anchor = ''): void {
  if (!text.isConnected) showDialog({ title: 'Manual', wide: true }, tabs.element, text);
  tabs.show(page);
  const source = pages[page].replace(/<!--[^]*?-->/g, '');
  text.replaceChildren(...markdown(source, (href, label) => manualLink(href.startsWith('#') ? `${page}.md${href}` : href, label)));
  text.scrollTop = 0;
  [...text.querySelectorAll('h3, h4')].find((heading) => anchorOf(heading) === anchor)?.scrollIntoView();
  if (!tabs.element.contains(document.activeElement)) text.focus();
}
