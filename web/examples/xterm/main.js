import { Terminal } from '@xterm/xterm';
import { loadMote } from 'mote-particles';
import { XtermRenderer } from 'mote-particles/xterm';

const EFFECTS = ['fire', 'radar', 'rain', 'fireflies', 'smoke'];

const terminal = new Terminal({ cols: 80, rows: 28, fontFamily: '"DejaVu Sans Mono", monospace' });
terminal.open(document.querySelector('main') ?? document.body);
terminal.write('\x1b[?25l'); // No cursor.
terminal.focus();

const mote = await loadMote();
const world = mote.createWorld();
world.loadLibrary(EFFECTS);
world.setBounds({ x: 0, y: 0, width: terminal.cols, height: terminal.rows });
const screen = mote.createCellBuffer(terminal.cols, terminal.rows);
const renderer = new XtermRenderer(terminal);

let played = 0;
let caption = '';
function playNext() {
  const name = EFFECTS[played++ % EFFECTS.length];
  caption = `$ mote play ${name}`;
  world.killAll();
  world.play(name, { origin: { x: 40, y: 18 }, target: { x: 50, y: 18 }, parameters: { size: 1.5 } }).prewarm(20);
}
terminal.onKey(playNext);
playNext();

let then = performance.now();
requestAnimationFrame(function frame() {
  const now = performance.now();
  world.advance(Math.min((now - then) / 1000, 1));
  then = now;
  screen.fill(' ', 'silver', 'black');
  for (let x = 0; x < caption.length; x++) screen.set(x + 1, 0, caption[x]);
  world.drawCells(screen);
  renderer.render(screen);
  requestAnimationFrame(frame);
});
