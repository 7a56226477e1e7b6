// Reads mote.h, and lays its structs out as a compiler for wasm32 does.
import { readFileSync } from 'node:fs';

export interface Struct {
  name: string;
  size: number;
  alignment: number;
  offsets: Map<string, number>;
}

export interface Signature {
  name: string;
  result: string;
  parameters: { name: string; type: string }[];
}

export interface Header {
  structs: Struct[];
  functions: Signature[];
  constants: Map<string, number>;
}

const POINTER = { size: 4, alignment: 4 };
const SCALARS: Record<string, string[]> = {
  1: ['bool', 'uint8_t'],
  2: ['uint16_t'],
  4: ['int32_t', 'uint32_t', 'float', 'size_t', 'ptrdiff_t'],
  8: ['int64_t', 'uint64_t', 'double'],
};

type Shapes = Map<string, { size: number; alignment: number }>;

const roundUp = (number: number, unit: number): number => Math.ceil(number / unit) * unit;

function shapeOf(shapes: Shapes, type: string): { size: number; alignment: number } {
  const shape = type.includes('*') ? POINTER : shapes.get(type);
  if (!shape) throw new Error(`mote.h has a type that is not known here: ${type}`);
  return shape;
}

function layOut(name: string, body: string, shapes: Shapes): Struct {
  const struct: Struct = { name, size: 0, alignment: 1, offsets: new Map() };
  for (const field of body.split(';').slice(0, -1)) {
    const plain = field.replace(/^.*?\(\*(\w+)\).*$/, 'void* $1');
    const [, type, names] = /^ ?(.*?[*\w]) ((?:\w+(?:\[\d+\])?(?:, )?)+)$/.exec(plain) ?? ['', plain, ''];
    const { size, alignment } = shapeOf(shapes, type);
    for (const [, member, count] of names.matchAll(/(\w+)(?:\[(\d+)\])?/g)) {
      struct.size = roundUp(struct.size, alignment);
      struct.offsets.set(member, struct.size);
      struct.size += size * Number(count ?? 1);
    }
    struct.alignment = Math.max(struct.alignment, alignment);
  }
  struct.size = roundUp(struct.size, struct.alignment);
  return struct;
}

export function readHeader(): Header {
  const text = readFileSync(new URL('../../../include/mote/mote.h', import.meta.url), 'utf8')
    .replace(/\/\*.*?\*\//gs, '')
    .replace(/^#.*$/gm, '')
    .replace(/\s+/g, ' ');

  const shapes: Shapes = new Map();
  for (const [size, types] of Object.entries(SCALARS)) {
    for (const type of types) shapes.set(type, { size: Number(size), alignment: Number(size) });
  }
  const wide = new Set(['int64_t', 'uint64_t']);
  for (const [, type, alias] of text.matchAll(/typedef (\w+) (\w+);/g)) {
    shapes.set(alias, shapeOf(shapes, type));
    if (wide.has(type)) wide.add(alias);
  }
  const structs = [...text.matchAll(/typedef struct (\w+) \{(.*?)\} \1;/g)].map(([, name, body]) => {
    const struct = layOut(name, body, shapes);
    shapes.set(name, struct);
    return struct;
  });

  // A struct is passed by its address, so all is a number but the 64-bit integers.
  const scriptType = (type: string): string => (type === 'void' ? type : wide.has(type) ? 'bigint' : 'number');
  const functions = [...text.matchAll(/MOTE_API (.*?) (mote_\w+)\((.*?)\);/g)].map(([, result, name, list]) => ({
    name,
    result: scriptType(result),
    parameters: [...list.replace(/\(\*(\w+)\)\(.*?\)/g, '* $1').matchAll(/ ?([^,]+) (\w+)(?:,|$)/g)].map(
      ([, type, parameter]) => ({ name: parameter, type: scriptType(type) }),
    ),
  }));
  const constants = new Map([...text.matchAll(/(MOTE_\w+) = (\d+)/g)].map(([, name, value]) => [name, Number(value)]));
  return { structs, functions, constants };
}

export const camel = (name: string): string => name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());

/** The text of src/native/layout.ts. */
export function layoutModule({ structs, functions }: Header): string {
  const lines = [
    '// Made from mote.h by `npm run layout`: the size of each struct, the offset of each field, and the functions.',
  ];
  for (const { name, size, offsets } of structs) {
    const fields = [...offsets].map(([field, offset]) => `${camel(field)}: ${offset}`);
    lines.push(`export const ${camel(name.slice('mote'.length))} = { BYTES: ${size}, ${fields.join(', ')} } as const;`);
  }
  lines.push('', 'export interface Functions {');
  for (const { name, result, parameters } of functions) {
    const list = parameters.map((each) => `${camel(each.name).replace(/^(function|arguments)$/, '$1_')}: ${each.type}`);
    lines.push(`  ${name}(${list.join(', ')}): ${result};`);
  }
  return [...lines, '}', ''].join('\n');
}
