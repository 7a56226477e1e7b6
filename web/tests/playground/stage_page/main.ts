// The stage and the thumbnails with no playground around them, for the tests to drive.
import '../../../playground/src/styles/tokens.css';
import '../../../playground/src/styles/base.css';
import '../../../playground/src/styles/controls.css';

import { createStage, createThumbnails, type Stage, type Thumbnails } from '../../../playground/src/stage/index.ts';
import { el } from '../../../playground/src/ui/dom.ts';

declare global {
  interface Window {
    stage: Stage;
    thumbnails: Thumbnails;
    showCards(effects: string[]): void;
  }
}

window.stage = createStage();
window.thumbnails = createThumbnails();
window.showCards = (effects) => {
  window.stage.element.parentElement?.remove();
  const cards = effects.map((effect) => el('a', { href: `#${effect}` }, window.thumbnails.create(effect), effect));
  document.querySelector('#cards')?.replaceChildren(...cards);
};
document.querySelector('#box')?.append(window.stage.element);
