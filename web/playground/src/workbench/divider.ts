import { el } from '../ui/dom.ts';

const [least, usual, most] = [25, 44, 70];

/** A handle between the source and the stage, which shares out the width of `panes`. */
export function divider(panes: HTMLElement, source: HTMLElement): HTMLElement {
  const handle = el('div', {
    class: 'divider',
    role: 'separator',
    tabindex: 0,
    'aria-label': 'Width of the source',
    'aria-orientation': 'vertical',
    'aria-valuemin': least,
    'aria-valuemax': most,
  });
  const set = (share: number): void => {
    const split = Math.min(most, Math.max(least, share));
    handle.ariaValueNow = String(Math.round(split));
    panes.style.setProperty('--source-share', `${split}fr`);
    panes.style.setProperty('--stage-share', `${100 - split}fr`);
  };
  handle.onpointerdown = (event) => {
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
  };
  handle.onpointermove = ({ pointerId, clientX }) => {
    const { left } = source.getBoundingClientRect();
    if (handle.hasPointerCapture(pointerId)) set((100 * (clientX - left)) / (panes.getBoundingClientRect().right - left));
  };
  handle.onkeydown = ({ key }) => set(Number(handle.ariaValueNow) + ({ ArrowLeft: -2, ArrowRight: 2 }[key] ?? 0));
  handle.ondblclick = () => set(usual);
  set(usual);
  return handle;
}
