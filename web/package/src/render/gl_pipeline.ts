// A program of Mote's, with its buffer and the layout of what is in it.
import { MoteError } from '../errors.js';
import type { Mote } from '../mote.js';
import * as C from '../native/layout.js';

type GL = WebGL2RenderingContext;

interface Attribute {
  count: number;
  type: number;
  normalised: boolean;
  offset: number;
}

function attributesOf(gl: GL, kind: 'triangles' | 'quads'): Attribute[] {
  const pair = (offset: number): Attribute => ({ count: 2, type: gl.FLOAT, normalised: false, offset });
  const color = (offset: number): Attribute => ({ count: 4, type: gl.UNSIGNED_BYTE, normalised: true, offset });
  if (kind === 'triangles') return [pair(C.Vertex.position), color(C.Vertex.color), pair(C.Vertex.uv)];
  return [
    pair(C.Quad.centre),
    { count: 4, type: gl.HALF_FLOAT, normalised: false, offset: C.Quad.axes },
    { count: 4, type: gl.UNSIGNED_SHORT, normalised: true, offset: C.Quad.uv },
    color(C.Quad.color),
    color(C.Quad.tailColor),
  ];
}

function link(gl: GL, vertexSource: string, fragmentSource: string): WebGLProgram {
  const program = gl.createProgram();
  for (const [stage, source] of [
    [gl.VERTEX_SHADER, vertexSource] as const,
    [gl.FRAGMENT_SHADER, fragmentSource] as const,
  ]) {
    const shader = gl.createShader(stage);
    if (!shader) continue; // The context has been lost.
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new MoteError('unsupported', `the shaders do not link: ${gl.getProgramInfoLog(program)}`);
  }
  return program;
}

export class Pipeline {
  readonly #gl: GL;
  readonly #program: WebGLProgram;
  readonly #screen: WebGLUniformLocation | null;
  readonly #vertexArray: WebGLVertexArrayObject;
  readonly #buffer: WebGLBuffer;
  readonly #indices: WebGLBuffer;
  readonly #attributes: Attribute[];
  readonly #stride: number;

  constructor(gl: GL, mote: Mote, kind: 'triangles' | 'quads') {
    this.#gl = gl;
    this.#program = link(gl, mote.shaderSource(kind), mote.shaderSource('fragment'));
    this.#screen = gl.getUniformLocation(this.#program, 'screen');
    this.#vertexArray = gl.createVertexArray();
    this.#buffer = gl.createBuffer();
    this.#indices = gl.createBuffer();
    this.#attributes = attributesOf(gl, kind);
    this.#stride = kind === 'quads' ? C.Quad.BYTES : C.Vertex.BYTES;
    this.use();
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#indices);
    this.#attributes.forEach((_, location) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribDivisor(location, kind === 'quads' ? 1 : 0);
    });
    this.startAt(0);
  }

  use(): void {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    gl.bindVertexArray(this.#vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
  }

  /** It leaves the pipeline in use, if there is anything to draw. */
  fill(bytes: Uint8Array, count: number, width: number, height: number): void {
    if (count === 0) return; // To WebGL, a length of 0 means all.
    const gl = this.#gl;
    this.use();
    gl.uniform2f(this.#screen, width, height);
    gl.bufferData(gl.ARRAY_BUFFER, bytes, gl.STREAM_DRAW, 0, count * this.#stride);
  }

  /** WebGL2 cannot start a draw at a later instance, so the attributes are moved there. */
  startAt(first: number): void {
    for (let location = 0; location < this.#attributes.length; location++) {
      const { count, type, normalised, offset } = this.#attributes[location];
      this.#gl.vertexAttribPointer(location, count, type, normalised, this.#stride, first * this.#stride + offset);
    }
  }

  dispose(): void {
    this.#gl.deleteProgram(this.#program);
    this.#gl.deleteVertexArray(this.#vertexArray);
    this.#gl.deleteBuffer(this.#buffer);
    this.#gl.deleteBuffer(this.#indices);
  }
}
