import './gallery.css';

import type { Drafts } from '../project/drafts.ts';
import type { EffectInfo, Thumbnails } from '../stage/types.ts';
import { brand } from '../ui/brand.ts';
import { button, Choice, icons, linkButton } from '../ui/buttons.ts';
import { el, icon } from '../ui/dom.ts';
import { reasonOf } from '../ui/notice.ts';
import { familyOf, search } from './search.ts';
import { YourWork } from './your-work.ts';

/** These come first: they fill their pictures, and show how far the library ranges. */
const opening = ['galaxy', 'explosion', 'campfire', 'fireworks', 'portal', 'chain_lightning', 'code_rain', 'aurora', 'plasma_globe', 'frost_nova', 'catherine_wheel', 'dragon_breath', 'ink_bloom'];
const everyFamily = 'All families';

interface Actions {
  openFiles(): void;
  showManual(): void;
}

export class Gallery {
  readonly element: HTMLElement;

  readonly #thumbnails: Thumbnails;
  readonly #yourWork: YourWork;
  readonly #query = el('input', { class: 'field', type: 'search', placeholder: 'Search: fire, ice, sparks…', 'aria-label': 'Search the effects' });
  readonly #families = el('select', { class: 'field', 'aria-label': 'Family' }, el('option', { value: '' }, everyFamily));
  readonly #count = el('p', { class: 'label count', role: 'status' }, 'Starting the engine…');
  readonly #grid = el('ul', { class: 'cards', 'aria-label': 'Effects' });
  readonly #nothing = el('p', { class: 'nothing', hidden: true }, 'No effect matches. ', button('Show them all', () => this.#showAll()));
  readonly #spaces = new Choice('Drawn in', [['', 'All'], ['cells', 'Cells'], ['pixels', 'Pixels']], (space) => this.#chooseSpace(space));
  readonly #cards = new Map<EffectInfo, HTMLElement>();
  #space = '';
  #left: { scroll: number; focus: Element | null } | undefined;

  constructor(thumbnails: Thumbnails, drafts: Drafts, actions: Actions) {
    this.#thumbnails = thumbnails;
    this.#yourWork = new YourWork(drafts);
    this.#query.oninput = this.#families.onchange = () => this.#filter();
    this.#query.onkeydown = ({ key }) => void (key === 'Enter' && this.#grid.querySelector('a')?.focus());
    const results = el('section', { class: 'library', 'aria-label': 'The library' }, this.#filters(), this.#grid, this.#nothing);
    this.element = el('div', { class: 'gallery', hidden: true }, topBar(actions), el('main', {}, welcome(), this.#yourWork.element, results), footer());

    drafts.addEventListener('change', () => void (this.element.hidden || this.#yourWork.refresh()));
    addEventListener('keydown', (event) => {
      if (event.key !== '/' || this.element.hidden || (event.target as Element).closest('input, select, dialog')) return;
      event.preventDefault();
      this.#query.focus();
    });
  }

  async fill(): Promise<void> {
    try {
      const place = ({ name }: EffectInfo): number => (opening.includes(name) ? opening.indexOf(name) : opening.length);
      const effects = (await this.#thumbnails.catalogue()).toSorted((a, b) => place(a) - place(b));
      for (const effect of effects) this.#cards.set(effect, this.#card(effect));
      this.#chooseSpace(this.#space);
    } catch (error) {
      this.#count.textContent = '';
      this.#grid.replaceWith(el('p', { class: 'nothing', role: 'alert' }, `The engine did not start. It needs a browser with WebAssembly SIMD. ${reasonOf(error)}`));
    }
  }

  /** It comes back as it was left. */
  show(): void {
    if (!this.element.hidden) return;
    this.element.hidden = false;
    this.#yourWork.refresh();
    scrollTo(0, this.#left?.scroll ?? 0);
    if (this.#left?.focus instanceof HTMLElement) this.#left.focus.focus({ preventScroll: true });
  }

  hide(): void {
    if (!this.element.hidden) this.#left = { scroll: scrollY, focus: document.activeElement };
    this.element.hidden = true;
  }

  #filters(): HTMLElement {
    const hold = button('Hold still', () => holdStill(!this.#thumbnails.still), 'quiet hold', 'hold');
    const holdStill = (still: boolean): void => {
      this.#thumbnails.still = still;
      hold.ariaPressed = String(still);
    };
    holdStill(this.#thumbnails.still);
    this.#spaces.buttons.get('cells')?.setAttribute('title', 'For a grid of glyphs, as in a roguelike');
    this.#spaces.buttons.get('pixels')?.setAttribute('title', 'For any 2D game');
    return el('div', { class: 'filters' }, el('label', { class: 'search' }, icon(icons.search), this.#query), this.#spaces.element, this.#families, this.#count, hold);
  }

  #card(effect: EffectInfo): HTMLElement {
    const { name, description } = effect;
    const caption = el('span', { class: 'caption' }, el('span', { class: 'name' }, name), el('span', { class: 'label' }, familyOf(effect)));
    const about = el('span', { class: 'about' }, description.replaceAll('`', ''));
    const picture = el('span', { class: 'picture' }, this.#thumbnails.create(name));
    return el('li', {}, el('a', { class: 'card', href: `#effect/${name}` }, picture, caption, about));
  }

  #chooseSpace(space: string): void {
    this.#space = space;
    const chosen = this.#families.value;
    const families = [...this.#cards.keys()].filter((effect) => !space || effect.space === space).map(familyOf);
    const option = (family: string): HTMLElement => el('option', { value: family }, `${family} (${families.filter((each) => each === family).length})`);
    this.#families.replaceChildren(el('option', { value: '' }, everyFamily), ...[...new Set(families)].sort().map(option));
    this.#families.value = families.includes(chosen) ? chosen : '';
    this.#filter();
  }

  #showAll(): void {
    this.#query.value = this.#families.value = '';
    this.#spaces.show('');
    this.#chooseSpace('');
    this.#query.focus();
  }

  #filter(): void {
    if (this.#cards.size === 0) return;
    const family = this.#families.value;
    const candidates = [...this.#cards.keys()].filter((effect) => (!this.#space || effect.space === this.#space) && (!family || familyOf(effect) === family));
    const found = search(candidates, this.#query.value);
    this.#grid.replaceChildren(...found.flatMap((effect) => this.#cards.get(effect) ?? []));
    this.#grid.classList.toggle('whole', found.length === this.#cards.size);
    this.#count.textContent = `${found.length} effect${found.length === 1 ? '' : 's'}`;
    this.#nothing.hidden = found.length > 0;
    const top = this.#grid.parentElement?.offsetTop ?? 0;
    if (scrollY > top) scrollTo(0, top);
  }
}

function topBar({ openFiles, showManual }: Actions): HTMLElement {
  const open = button('Open', openFiles, 'quiet', 'folder');
  open.title = 'A .mote file, an image, a recording, or a particle file to import. You can also drop them on the page.';
  return el('header', { class: 'bar' }, brand(), el('nav', { class: 'row', 'aria-label': 'Site' }, button('Manual', showManual, 'quiet', 'book'), open));
}

function welcome(): HTMLElement {
  return el(
    'section',
    { class: 'welcome' },
    el('h1', {}, 'Fire, frost and fireworks, ', el('span', {}, 'all yours to change.')),
    el(
      'div',
      {},
      el('p', {}, 'Mote is a particle engine for roguelikes and 2D games. Pick an effect, edit it as it plays, and take it with you.'),
      el(
        'div',
        { class: 'row' },
        linkButton('Take the tutorial', '#tutorial/1', 'primary'),
        linkButton('New effect', '#new', '', 'plus'),
        linkButton('A small game', '#example/skyguard', 'quiet'),
      ),
    ),
  );
}

function footer(): HTMLElement {
  return el('footer', { class: 'label' }, 'All of this runs in your browser, and your work stays there. ', el('a', { href: 'licences.txt' }, 'Licences'));
}
