import { play } from 'mote-particles/overlay';

for (const button of document.querySelectorAll('button')) {
  button.addEventListener('click', () => play(button.value, { origin: button }));
}
