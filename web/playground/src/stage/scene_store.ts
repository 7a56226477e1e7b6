import { defaultScene, type Scene } from './scene.ts';

const MOST_UNDO_STEPS = 100;

/** The scene, and the way back through what the user has done to it. */
export class SceneStore {
  scene = defaultScene();
  private past: Scene[] = [];
  private lastGesture: object | undefined;

  constructor(private readonly onChange: (byUser: boolean) => void) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  replace(scene: Scene): void {
    this.scene = scene;
    this.past = [];
    this.onChange(false);
  }

  /** Changes that name the same gesture, such as those of one drag, are undone together. */
  change(changes: Partial<Scene>, gesture: object = {}): void {
    const text = JSON.stringify({ ...this.scene, ...changes });
    if (text === JSON.stringify(this.scene)) return;
    if (gesture !== this.lastGesture) this.past = [...this.past.slice(1 - MOST_UNDO_STEPS), this.scene];
    this.lastGesture = gesture;
    this.scene = JSON.parse(text) as Scene;
    this.onChange(true);
  }

  undo(): void {
    const scene = this.past.pop();
    if (!scene) return;
    this.scene = scene;
    this.lastGesture = undefined;
    this.onChange(true);
  }
}
