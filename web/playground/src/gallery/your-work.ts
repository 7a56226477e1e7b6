import type { Drafts, DraftSummary } from '../project/drafts.ts';
import { draftAddress, lessonOf } from '../routes.ts';
import { button, iconButton } from '../ui/buttons.ts';
import { el } from '../ui/dom.ts';
import { toast } from '../ui/toast.ts';
import { timeAgo } from '../ui/words.ts';

const shownAtFirst = 4;

export class YourWork {
  readonly element = el('section', { class: 'your-work', 'aria-label': 'Your work', tabindex: -1, hidden: true });

  readonly #drafts: Drafts;
  #showsAll = false;

  constructor(drafts: Drafts) {
    this.#drafts = drafts;
  }

  refresh(): void {
    const all = this.#drafts.list();
    const shown = this.#showsAll ? all : all.slice(0, shownAtFirst);
    const showAll = (): void => {
      this.#showsAll = true;
      this.refresh();
      this.element.querySelectorAll('a')[shownAtFirst]?.focus();
    };
    const list = el('ul', {}, ...shown.map((draft) => this.#item(draft)));
    if (shown.length < all.length) list.append(el('li', {}, button(`${all.length - shown.length} more`, showAll, 'quiet')));
    this.element.replaceChildren(el('h2', { class: 'label' }, 'Your work'), list);
    this.element.hidden = all.length === 0;
  }

  #item({ id, name, changed, stored }: DraftSummary): HTMLElement {
    const title = lessonOf(id) ? `Tutorial, step ${lessonOf(id)}` : name;
    const remove = (): void => {
      toast(`Deleted \`${title}\`.`, { label: 'Undo', run: this.#drafts.remove(id) });
      this.element.focus();
    };
    const when = el('span', { class: stored ? 'label' : 'label unsaved' }, stored ? timeAgo(changed) : 'not saved');
    return el('li', { class: 'draft' }, el('a', { href: draftAddress(id) }, el('span', {}, title), when), iconButton(`Delete ${title}`, remove, 'close'));
  }
}
