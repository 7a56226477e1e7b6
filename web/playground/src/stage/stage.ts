// The stage as the page sees it: its controls, joined to the session that plays.

import './stage.css';

import { el } from '../ui/dom.ts';
import { Arranger } from './controls/arranger.ts';
import { Options } from './controls/options.ts';
import { Readout } from './controls/readout.ts';
import { ScriptControls } from './controls/script_controls.ts';
import { Toolbox } from './controls/toolbox.ts';
import { Transport } from './controls/transport.ts';
import { hasModifier, setText } from './controls/widgets.ts';
import type { Command, Programme, Report } from './protocol.ts';
import { readScene, type Scene } from './scene.ts';
import { SceneStore } from './scene_store.ts';
import { Screen } from './screen.ts';
import { Session } from './session.ts';
import type {
  Fault,
  Files,
  GifOptions,
  Loaded,
  LoadOptions,
  LoadResult,
  Parameters,
  Stage,
  StageEvents,
} from './types.ts';
import { onReducedMotionChange, watchVisibility } from './visibility.ts';

const NOTHING: Loaded = { kind: 'nothing', effects: [], hasScript: false };

class StageComponent implements Stage {
  readonly element: HTMLElement;
  loaded = NOTHING;

  private readonly events = new EventTarget();
  private readonly store = new SceneStore((byUser) => this.sceneChanged(byUser));
  private readonly session: Session = new Session({
    started: () => this.brief(),
    loaded: (programme, result) => result.ok && this.adopt(programme, result.loaded),
    lost: (message) => this.setFault({ message }),
    report: (report) => this.showReport(report),
  });
  private readonly transport = new Transport((command) => this.command(command));
  private readonly options = new Options(this.store);
  private readonly toolbox = new Toolbox(this.store, () => this.showScene());
  private readonly arranger = new Arranger(this.store);
  private readonly script = new ScriptControls((input) => this.session.send({ type: 'input', input }));
  private readonly screen: Screen = new Screen([this.arranger.element, this.script.surface], () =>
    this.session.send({ type: 'room', room: this.screen.room }),
  );
  private readonly readout = new Readout({
    reveal: (fault) => this.emit('reveal', fault),
    retry: () => this.session.restart(),
  });
  private readonly recordingName = el('span', { class: 'stage-caption' });
  private readonly verdict = el('span', { class: 'stage-caption stage-verdict', role: 'status' });
  private readonly closeRecording = el(
    'button',
    { type: 'button', class: 'button', onclick: () => this.lastSource && void this.session.load(this.lastSource) },
    'Close recording',
  );
  private readonly recordingBar = el(
    'div',
    { class: 'stage-recording' },
    this.closeRecording,
    this.recordingName,
    this.verdict,
  );
  private readonly empty = el('p', { class: 'stage-empty' });

  private lastSource: Programme | undefined;
  private fault: Fault | undefined;
  private visible = false;

  constructor() {
    const { toolbox, script, screen } = this;
    this.arranger.element.setAttribute('aria-describedby', toolbox.keysHint.id);
    this.element = el(
      'section',
      { class: 'stage', 'aria-label': 'Stage and its controls', onkeydown: (event: KeyboardEvent) => this.key(event) },
      el(
        'div',
        { class: 'stage-bar' },
        toolbox.element,
        script.touchKeys,
        script.caption,
        this.recordingBar,
        this.options.element,
      ),
      el('div', { class: 'stage-view' }, screen.element, this.empty, toolbox.overlay, this.readout.overlay),
      this.readout.figures,
      this.transport.element,
    );
    watchVisibility((_, visible) => this.session.send({ type: 'visible', visible: (this.visible = visible) }))(
      this.element,
    );
    onReducedMotionChange((reduced) => reduced && this.transport.pause(true));
    this.adopt(undefined, NOTHING);
  }

  get scene(): Scene {
    return this.store.scene;
  }

  load(source: string, files: Files = new Map(), options: LoadOptions = {}): Promise<LoadResult> {
    const { name = 'main.mote', effect, parameters } = options;
    return this.session.load({ kind: 'source', name, source, files, effect }, parameters);
  }

  loadRecording(bytes: Uint8Array, name: string, files: Files = new Map()): Promise<LoadResult> {
    return this.session.load({ kind: 'recording', name, bytes, files });
  }

  clear(): void {
    this.session.clear();
    this.lastSource = undefined;
    this.transport.reset();
    this.adopt(undefined, NOTHING);
  }

  setParameters(parameters: Parameters): void {
    this.session.setParameters(parameters);
  }

  setScene(scene: Scene): void {
    this.store.replace(readScene(scene));
  }

  exportGif(options: GifOptions = {}): Promise<Blob> {
    return this.session.film(options);
  }

  on<Name extends keyof StageEvents>(name: Name, listener: (detail: StageEvents[Name]) => void): () => void {
    const relay = (event: Event): void => listener((event as CustomEvent<[StageEvents[Name]]>).detail[0]);
    this.events.addEventListener(name, relay);
    return () => this.events.removeEventListener(name, relay);
  }

  private emit<Name extends keyof StageEvents>(name: Name, detail: StageEvents[Name]): void {
    // In a list, since an event turns a detail of undefined into null.
    this.events.dispatchEvent(new CustomEvent(name, { detail: [detail] }));
  }

  private command(command: Command): void {
    if (command.type === 'restart') this.session.restart();
    else this.session.send(command);
  }

  private brief(): void {
    const canvases = this.screen.renewCanvases();
    this.session.send({ type: 'canvases', ...canvases }, [canvases.cells, canvases.pixels]);
    this.session.send({ type: 'room', room: this.screen.room });
    this.session.send({ type: 'scene', scene: this.scene });
    this.session.send({ type: 'pause', paused: this.transport.paused });
    this.session.send({ type: 'visible', visible: this.visible });
  }

  private adopt(programme: Programme | undefined, loaded: Loaded): void {
    this.loaded = loaded;
    if (programme?.kind === 'source') this.lastSource = programme;
    this.element.dataset.kind = loaded.kind;
    this.script.show(programme?.kind === 'source' && loaded.kind === 'script' ? programme.source : undefined);
    this.recordingBar.hidden = loaded.kind !== 'recording';
    this.closeRecording.hidden = !this.lastSource;
    this.recordingName.textContent = programme?.name ?? '';
    this.empty.textContent = programme && loaded.kind === 'nothing' ? 'There is no effect or script here yet.' : '';
    if (loaded.kind === 'nothing') {
      this.screen.clear();
      this.readout.clear();
    }
    if (loaded.kind !== 'script') this.readout.showPrinted([]);
    this.setFault(undefined);
    this.showScene();
    if (programme) this.emit('loaded', loaded);
  }

  private sceneChanged(byUser: boolean): void {
    this.session.send({ type: 'scene', scene: this.scene });
    this.showScene();
    if (byUser) this.emit('scene', this.scene);
  }

  private showScene(): void {
    this.toolbox.show(this.loaded.effect);
    this.arranger.show(this.loaded.effect, this.toolbox.tool);
    this.options.show(this.loaded);
  }

  private showReport(report: Report): void {
    if (report.type === 'printed') this.readout.showPrinted(report.lines);
    if (report.type !== 'status') return;
    const { status } = report;
    this.screen.show(status.view);
    this.transport.show(status, this.loaded.effect?.looping ?? false);
    this.readout.show(status);
    setText(this.verdict, status.verified ? 'Every hash matches' : '');
    this.setFault(status.fault);
  }

  private setFault(fault: Fault | undefined): void {
    if (JSON.stringify(fault) === JSON.stringify(this.fault)) return;
    this.fault = fault;
    this.readout.showFault(fault);
    this.emit('fault', fault);
  }

  private key(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    if (target.matches('textarea, select, input:not([type=range])')) return;
    if (event.key === ' ' && target.matches('button:not(.stage-handle)')) return;
    const undoes = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === 'z';
    const action = undoes ? () => this.store.undo() : !hasModifier(event) && this.shortcut(event.key);
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** Those of `mote play`, where it has the same thing. */
  private shortcut(key: string): (() => void) | undefined {
    const { transport, options } = this;
    if (/^[1-4]$/.test(key)) return () => this.toolbox.choose(Number(key) - 1);
    const shortcuts: Partial<Record<string, () => void>> = {
      ' ': () => transport.pause(!transport.paused),
      ',': () => transport.step(-1),
      '.': () => transport.step(1),
      '<': () => transport.step(-10),
      '>': () => transport.step(10),
      '-': () => options.nudgeSpeed(-1),
      '+': () => options.nudgeSpeed(1),
      '=': () => options.nudgeSpeed(1),
      n: () => options.nudgeSeed(1),
      N: () => options.nudgeSeed(-1),
      r: () => this.session.restart(),
      x: () => this.session.send({ type: 'stop' }),
    };
    return shortcuts[key];
  }
}

export function createStage(): Stage {
  return new StageComponent();
}
