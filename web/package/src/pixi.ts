// Effects as part of a Pixi 8 scene, for its WebGL renderer.
import { Buffer, BufferImageSource, BufferUsage, Container, Geometry, GlProgram, Mesh, Shader, Texture } from 'pixi.js';
import type { DestroyOptions, TextureSource } from 'pixi.js';
import { NO_OPTIONS } from './native/checks.js';
import * as C from './native/layout.js';
import { GlyphAtlas } from './render/glyph_atlas.js';
import { copyView, premultiplied, USUAL_FONT } from './render/surface.js';
import type { Atlas, Batch, Mesh as MoteMesh, MeshOptions, Pixels, ViewOptions } from './types.js';
import type { World } from './world.js';

export interface MoteContainerOptions {
  /** A CSS font family for glyphs. Have it loaded first. */
  font?: string;
  /** For `shape = :sprite`: a whole texture of equal tiles. */
  sprites?: Atlas & { texture: Texture };
}

const VERTEX = `
in vec2 aPosition;
in vec4 aColor;
in vec2 aUV;
out vec4 vColor;
out vec2 vUV;
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform vec4 uWorldColorAlpha;
uniform mat3 uTransformMatrix;
uniform vec4 uColor;
void main() {
  vColor = aColor * uColor * uWorldColorAlpha;
  vUV = aUV;
  gl_Position = vec4((uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * vec3(aPosition, 1.0)).xy, 0.0, 1.0);
}`;

const FRAGMENT = `
in vec4 vColor;
in vec2 vUV;
uniform sampler2D uTexture;
void main() { gl_FragColor = texture2D(uTexture, vUV) * vColor; }`;

const VERTEX_WORDS = C.Vertex.BYTES / 4;

function sourceOf({ width, height, data }: Pixels, pixelArt = false): BufferImageSource {
  const scaleMode = pixelArt ? 'nearest' : 'linear';
  return new BufferImageSource({
    resource: data,
    width,
    height,
    format: 'rgba8unorm',
    alphaMode: 'premultiplied-alpha',
    scaleMode,
  });
}

/** One batch. All share the vertices, and each has its own indices. */
class Part {
  readonly mesh: Mesh<Geometry, Shader>;
  readonly #shader: Shader;
  readonly #geometry: Geometry;
  #indices = new Uint32Array(6);
  #count = 0;

  constructor(buffer: Buffer) {
    const stride = C.Vertex.BYTES;
    this.#geometry = new Geometry({
      attributes: {
        aPosition: { buffer, stride, format: 'float32x2', offset: C.Vertex.position },
        aColor: { buffer, stride, format: 'unorm8x4', offset: C.Vertex.color },
        aUV: { buffer, stride, format: 'float32x2', offset: C.Vertex.uv },
      },
      indexBuffer: this.#indices,
    });
    const glProgram = GlProgram.from({
      name: 'mote',
      vertex: VERTEX,
      fragment: FRAGMENT,
      preferredFragmentPrecision: 'highp',
    });
    this.#shader = new Shader({ glProgram, resources: { uTexture: Texture.WHITE.source } });
    this.mesh = new Mesh({ geometry: this.#geometry, shader: this.#shader });
  }

  show({ indices }: MoteMesh, { firstIndex, indexCount, blend }: Readonly<Batch>, source: TextureSource): void {
    if (this.#indices.length < indexCount) this.#indices = new Uint32Array(2 * indexCount);
    for (let i = 0; i < indexCount; i++) this.#indices[i] = indices[firstIndex + i];
    this.#indices.fill(0, indexCount, this.#count); // A Pixi with no `indexCount` draws them all.
    this.#geometry.indexBuffer.setDataWithSize(this.#indices, this.#indices.length, true);
    this.#geometry.indexCount = this.#count = indexCount;
    this.#shader.resources.uTexture = source;
    this.mesh.blendMode = blend === 'multiply' || blend === 'screen' ? blend : 'normal';
    this.mesh.visible = true;
  }

  destroy(): void {
    const { indexBuffer } = this.#geometry;
    this.mesh.destroy();
    this.#shader.destroy();
    this.#geometry.destroy();
    if (!indexBuffer.destroyed) indexBuffer.destroy();
  }
}

/** Add it to the stage, and call `draw` in each frame. It moves, fades, masks and filters as any container does. */
export class MoteContainer extends Container {
  readonly #atlas: GlyphAtlas;
  readonly #sprites: Texture | undefined;
  readonly #options: MeshOptions;
  readonly #parts: Part[] = [];
  readonly #buffer = new Buffer({
    data: new Float32Array(VERTEX_WORDS),
    usage: BufferUsage.VERTEX | BufferUsage.COPY_DST,
  });
  #words = new Int32Array(this.#buffer.data.buffer);
  /** The mesh's vertices, as bytes and as words. */
  #from: { bytes: Uint8Array; words: Int32Array } | undefined;
  #stock: BufferImageSource | undefined;
  #glyphs: BufferImageSource | undefined;
  /** Smooth, and as pixel art. Pixi unloads one that is no longer drawn. */
  readonly #images = [new WeakMap<Pixels, TextureSource>(), new WeakMap<Pixels, TextureSource>()];

  constructor({ font = USUAL_FONT, sprites }: MoteContainerOptions = {}) {
    super({ label: 'Mote', eventMode: 'none' });
    this.#atlas = new GlyphAtlas(font);
    this.#sprites = sprites?.texture;
    this.#options = { layout: 'batches', sprites, glyphs: this.#atlas, tileOfGlyph: this.#atlas.tileOfGlyph };
  }

  /** Takes the world's present picture. To put actors between layers, use a container for each range of them. */
  draw(world: World, options: ViewOptions = NO_OPTIONS): void {
    this.#atlas.prepare(options.scale);
    copyView(options, this.#options);
    this.#stock ??= sourceOf(world.mote.texture('stock')); // First, since a call may move the mesh.
    const mesh = world.drawVertices(this.#options);
    if (mesh.vertexCount > 0) this.#copyVertices(mesh);
    for (let i = 0; i < mesh.batchCount; i++) {
      if (i === this.#parts.length) {
        this.#parts.push(new Part(this.#buffer));
        this.addChild(this.#parts[i].mesh);
      }
      this.#parts[i].show(mesh, mesh.batches[i], this.#sourceFor(mesh.batches[i]) ?? this.#stock);
    }
    for (let i = mesh.batchCount; i < this.#parts.length; i++) this.#parts[i].mesh.visible = false;
  }

  #copyVertices({ vertices, vertexCount }: MoteMesh): void {
    if (this.#from?.bytes !== vertices) {
      this.#from = {
        bytes: vertices,
        words: new Int32Array(vertices.buffer, vertices.byteOffset, vertices.length / 4),
      };
    }
    const count = vertexCount * VERTEX_WORDS;
    let data = this.#buffer.data;
    if (data.length < count) {
      data = new Float32Array(2 * count);
      this.#words = new Int32Array(data.buffer);
    }
    const from = this.#from.words;
    const to = this.#words;
    for (let i = 0; i < count; i++) to[i] = from[i];
    this.#buffer.setDataWithSize(data, count, true);
  }

  #sourceFor({ texture, image, pixelArt }: Readonly<Batch>): TextureSource | undefined {
    if (texture === 'glyphs') return this.#glyphSource();
    if (!image) return texture === 'sprites' ? this.#sprites?.source : undefined;
    const sources = this.#images[pixelArt ? 1 : 0];
    if (!sources.has(image)) {
      sources.set(
        image,
        Object.assign(sourceOf({ ...image, data: premultiplied(image) }, pixelArt), { autoGarbageCollect: true }),
      );
    }
    return sources.get(image);
  }

  #glyphSource(): TextureSource {
    const atlas = this.#atlas;
    if (this.#glyphs?.resource !== atlas.data) {
      this.#glyphs?.unload();
      this.#glyphs = sourceOf(atlas);
    } else if (atlas.dirtyBottom > atlas.dirtyTop) {
      this.#glyphs.update();
    }
    atlas.markClean();
    return this.#glyphs;
  }

  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    for (const part of this.#parts.splice(0)) part.destroy();
    this.#buffer.destroy();
    this.#stock?.destroy();
    this.#glyphs?.destroy();
    super.destroy(options);
  }
}
