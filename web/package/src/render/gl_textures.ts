// The textures of a WebGL renderer. Each is sent to the GPU when a batch first needs it.
import type { Mote } from '../mote.js';
import type { Batch, Pixels } from '../types.js';
import type { GlyphAtlas } from './glyph_atlas.js';
import { premultiplied } from './surface.js';

export class Textures {
  readonly #gl: WebGL2RenderingContext;
  readonly #mote: Mote;
  readonly #atlas: GlyphAtlas;
  readonly #spriteSheet: TexImageSource | undefined;
  readonly #own = new Map<Batch['texture'], WebGLTexture>();
  /** The browser frees a texture once its image has been replaced and collected. */
  readonly #images = new WeakMap<Pixels, WebGLTexture>();
  #atlasData: Uint8Array | undefined;

  constructor(gl: WebGL2RenderingContext, mote: Mote, atlas: GlyphAtlas, spriteSheet: TexImageSource | undefined) {
    this.#gl = gl;
    this.#mote = mote;
    this.#atlas = atlas;
    this.#spriteSheet = spriteSheet;
  }

  bind({ texture, image, pixelArt }: Readonly<Batch>, sharpSprites: boolean): void {
    const gl = this.#gl;
    const known = image ? this.#images.get(image) : this.#own.get(texture);
    if (known) gl.bindTexture(gl.TEXTURE_2D, known);
    else this.#make(texture, image);
    if (texture === 'glyphs') this.#updateGlyphs();
    const filter = pixelArt || (texture === 'sprites' && sharpSprites) ? gl.NEAREST : gl.LINEAR;
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  }

  #make(name: Batch['texture'], image: Pixels | undefined): void {
    const gl = this.#gl;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    if (image) {
      this.#images.set(image, texture);
      return this.#upload({ ...image, data: premultiplied(image) });
    }
    this.#own.set(name, texture);
    if (name === 'stock') this.#upload(this.#mote.texture('stock'));
    if (name === 'sprites' && this.#spriteSheet) {
      this.#unpackPlainly();
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, this.#spriteSheet);
      this.#unpackPlainly();
    }
  }

  // The context may be a game's, which has set these otherwise.
  #unpackPlainly(): void {
    const gl = this.#gl;
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
  }

  #upload({ width, height, data }: Pixels): void {
    const gl = this.#gl;
    this.#unpackPlainly();
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, data);
  }

  #updateGlyphs(): void {
    const gl = this.#gl;
    const atlas = this.#atlas;
    const { width, data, dirtyTop, dirtyBottom } = atlas;
    if (data !== this.#atlasData) {
      this.#upload(atlas);
    } else if (dirtyBottom > dirtyTop) {
      this.#unpackPlainly();
      const rows = dirtyBottom - dirtyTop;
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        0,
        dirtyTop,
        width,
        rows,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        data,
        4 * width * dirtyTop,
      );
    }
    this.#atlasData = data;
    atlas.markClean();
  }

  dispose(): void {
    for (const texture of this.#own.values()) this.#gl.deleteTexture(texture);
  }
}
