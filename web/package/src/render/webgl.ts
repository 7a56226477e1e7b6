import { MoteError } from '../errors.js';
import { NO_OPTIONS } from '../native/checks.js';
import type { Atlas, Batch, MeshOptions } from '../types.js';
import type { World } from '../world.js';
import { Pipeline } from './gl_pipeline.js';
import { Textures } from './gl_textures.js';
import { GlyphAtlas } from './glyph_atlas.js';
import { Background, copyView, USUAL_FONT, type Canvas, type RenderOptions } from './surface.js';

/** For `shape = :sprite`. */
export interface SpriteSheet extends Atlas {
  image: TexImageSource;
  /** Take the nearest texel. */
  pixelArt?: boolean;
}

export interface WebGLRendererOptions {
  /** A CSS font family for glyphs. Have it loaded first. */
  font?: string;
  sprites?: SpriteSheet;
}

interface Resources {
  triangles: Pipeline;
  quads: Pipeline;
  textures: Textures;
}

/** Draws a world with WebGL2, each particle as one instance. A lost context is taken up again when it is restored. */
export class WebGLRenderer {
  readonly canvas: Canvas;
  readonly #gl: WebGL2RenderingContext;
  readonly #ownsContext: boolean;
  readonly #atlas: GlyphAtlas;
  readonly #sprites: SpriteSheet | undefined;
  readonly #background = new Background();
  readonly #screen = { x: 0, y: 0 };
  readonly #options: MeshOptions;
  #resources: Resources | undefined;

  /**
   * Give a canvas, or your game's context to draw over what that has drawn. It throws a `MoteError` with the code
   * `'unsupported'` if there is no WebGL2, and the canvas can then go to a `PixelRenderer`.
   */
  constructor(target: Canvas | WebGL2RenderingContext, { font = USUAL_FONT, sprites }: WebGLRendererOptions = {}) {
    const gl =
      'getContext' in target
        ? (target as HTMLCanvasElement).getContext('webgl2', { antialias: false, depth: false })
        : target;
    if (!gl) throw new MoteError('unsupported', 'this canvas has no WebGL2; PixelRenderer draws without it');
    this.canvas = gl.canvas;
    this.#gl = gl;
    this.#ownsContext = gl !== target;
    this.#atlas = new GlyphAtlas(font);
    this.#sprites = sprites;
    this.#options = { screen: this.#screen, sprites, glyphs: this.#atlas, tileOfGlyph: this.#atlas.tileOfGlyph };
    this.canvas.addEventListener('webglcontextlost', this.#onLoss);
  }

  readonly #onLoss = (event: Event): void => {
    if (this.#ownsContext) event.preventDefault(); // This asks for it to be restored.
    this.#resources = undefined;
  };

  /**
   * Replaces all that the canvas shows. Your own context is cleared only if you give a `background`, and is left with
   * blending on, and depth tests and culling off.
   */
  render(world: World, options: RenderOptions = NO_OPTIONS): void {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    const { triangles, quads, textures } = (this.#resources ??= this.#makeResources(world));
    const { width, height } = this.canvas;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    if (this.#ownsContext || options.background !== undefined) {
      const color = this.#background.of(world, options.background);
      gl.clearColor(color[0] / 255, color[1] / 255, color[2] / 255, color[3] / 255);
      gl.clear(gl.COLOR_BUFFER_BIT);
    }

    this.#screen.x = width;
    this.#screen.y = height;
    this.#atlas.prepare(options.scale);
    copyView(options, this.#options);
    const mesh = world.drawVertices(this.#options);
    quads.fill(mesh.quads, mesh.quadCount, width, height);
    triangles.fill(mesh.vertices, mesh.vertexCount, width, height);
    if (mesh.indexCount > 0) gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, mesh.indices, gl.STREAM_DRAW, 0, mesh.indexCount);

    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.CULL_FACE);
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    gl.activeTexture(gl.TEXTURE0);
    for (let i = 0; i < mesh.batchCount; i++) {
      const batch = mesh.batches[i];
      textures.bind(batch, this.#sprites?.pixelArt === true);
      this.#draw(batch, batch.quadCount > 0 ? quads : triangles);
    }
    gl.bindVertexArray(null);
  }

  #makeResources({ mote }: World): Resources {
    const gl = this.#gl;
    return {
      triangles: new Pipeline(gl, mote, 'triangles'),
      quads: new Pipeline(gl, mote, 'quads'),
      textures: new Textures(gl, mote, this.#atlas, this.#sprites?.image),
    };
  }

  #draw(batch: Readonly<Batch>, pipeline: Pipeline): void {
    const gl = this.#gl;
    const source = batch.blend === 'multiply' ? gl.DST_COLOR : gl.ONE;
    const destination = batch.blend === 'screen' ? gl.ONE_MINUS_SRC_COLOR : gl.ONE_MINUS_SRC_ALPHA;
    gl.blendFuncSeparate(source, destination, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    pipeline.use();
    if (batch.quadCount === 0)
      return gl.drawElements(gl.TRIANGLES, batch.indexCount, gl.UNSIGNED_INT, 4 * batch.firstIndex);
    pipeline.startAt(batch.firstQuad);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, batch.quadCount);
  }

  /** Frees what it has on the GPU. */
  dispose(): void {
    this.canvas.removeEventListener('webglcontextlost', this.#onLoss);
    for (const resource of Object.values(this.#resources ?? {})) resource.dispose();
    this.#resources = undefined;
  }
}
