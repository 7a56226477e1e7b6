// Whole programs that play an exported file. scripts/check-playground runs each kind.

export interface Subject {
  file: string;
  /** Undefined for a script or a recording. */
  effect?: { name: string; takesText: boolean };
  inPixels: boolean;
  isRecording: boolean;
  /** A script may play the library's effects by name, with no import. */
  needsLibrary: boolean;
  /** The names of those that are exported beside the file. */
  images: string[];
  hasImports: boolean;
}

export const languages = { c: 'C', python: 'Python', javascript: 'JavaScript' };
export type Language = keyof typeof languages;

/** A literal that all three languages read alike. */
const quoted = (text: string): string => JSON.stringify(text);

function lines(...parts: (string | false | undefined)[]): string {
  return `${parts.filter((part) => typeof part === 'string').join('\n')}\n`;
}

function layoutOf({ inPixels }: Subject) {
  return inPixels ? { width: 640, height: 432, origin: [320, 240], target: [480, 160] } : { width: 41, height: 21, origin: [20, 10], target: [28, 8] };
}

function inC(subject: Subject): string {
  const { file, effect, inPixels, isRecording, images } = subject;
  const { width, height, origin, target } = layoutOf(subject);
  const places = `(mote_vec2){${origin.join(', ')}}, (mote_vec2){${target.join(', ')}}`;
  return lines(
    '/* cc play.c $(pkg-config --cflags --libs mote) */',
    '#include <mote/mote.h>',
    '#include <stdio.h>',
    '#include <string.h>',
    '',
    `enum { WIDTH = ${width}, HEIGHT = ${height} };`,
    inPixels ? 'static mote_rgba screen[WIDTH * HEIGHT];' : 'static mote_tile screen[WIDTH * HEIGHT];',
    '',
    'int main(void) {',
    effect?.takesText && '  const mote_rgba white = {255, 255, 255, 255}, black = {0, 0, 0, 255};',
    effect?.takesText && "  const mote_text_cell text[] = {{{20, 10}, 'H', white, black}, {{21, 10}, 'i', white, black}};",
    effect?.takesText && '  const mote_play_options how = {sizeof how, .text = text, .text_count = 2};',
    '  mote_world* world;',
    '  if (mote_create(NULL, &world) ||',
    !isRecording && '      mote_set_bounds(world, (mote_rect){0, 0, WIDTH, HEIGHT}) ||',
    subject.needsLibrary && '      mote_load_library(world) ||',
    `      ${isRecording ? 'mote_replay_file' : 'mote_load_file'}(world, ${quoted(file)})${effect ? ' ||' : ') {'}`,
    effect && `      mote_play(world, ${quoted(effect.name)}, ${places}, ${effect.takesText ? '&how' : 'NULL'}, NULL)) {`,
    '    fprintf(stderr, "%s\\n", mote_error(world));',
    '    return 1;',
    '  }',
    images.length > 0 && '  /* Decode each image that mote_image_at names, and give it to mote_set_image. */',
    '',
    '  for (int frame = 0; frame < 180; ++frame) {',
    '    memset(screen, 0, sizeof screen); /* Your game draws here first. */',
    '    mote_advance(world, 1.0 / 60);',
    inPixels
      ? '    mote_draw_pixels(world, &(mote_canvas){sizeof(mote_canvas), screen, WIDTH, HEIGHT});'
      : '    mote_draw_cells(world, &(mote_cell_buffer){sizeof(mote_cell_buffer), WIDTH, HEIGHT, screen});',
    '    /* Your game shows `screen` here. */',
    '    if (frame % 10 == 9) printf("%u particles\\n", mote_get_counts(world)->particles);',
    '  }',
    '  return mote_destroy(world);',
    '}',
  );
}

function inPython(subject: Subject): string {
  const { file, effect, inPixels, isRecording, images } = subject;
  const { width, height, origin, target } = layoutOf(subject);
  const text = effect?.takesText ? ', text=text' : '';
  return lines(
    'import mote',
    '',
    `WIDTH, HEIGHT = ${width}, ${height}`,
    '',
    'with mote.World() as world:',
    !isRecording && '    world.set_bounds(0, 0, WIDTH, HEIGHT)',
    subject.needsLibrary && '    world.load_library()',
    `    world.${isRecording ? 'replay_file' : 'load_file'}(${quoted(file)})`,
    images.length > 0 && '    # Decode each of world.images(), and give it to world.set_image.',
    effect?.takesText && '    text = [mote.Tile((20 + i, 10), letter) for i, letter in enumerate("Hi")]',
    effect && `    world.play(${quoted(effect.name)}, origin=(${origin.join(', ')}), target=(${target.join(', ')})${text})`,
    '',
    '    for frame in range(180):',
    `        screen = bytearray(WIDTH * HEIGHT * ${inPixels ? 4 : 12})  # Your game draws here first.`,
    '        world.advance(1 / 60)',
    inPixels ? '        world.draw_pixels(screen, WIDTH, HEIGHT)' : '        world.draw_cells(screen, WIDTH, HEIGHT)  # With python-tcod: world.draw_console(console)',
    '        # Your game shows `screen` here.',
    '        if frame % 10 == 9:',
    '            print(world.get_counts().particles, "particles")',
  );
}

function decodingInJavaScript(images: string[]): string[] {
  return [
    'const images = new Map();',
    `for (const name of [${images.map(quoted).join(', ')}]) {`,
    '  const bitmap = await createImageBitmap(await (await fetch(encodeURIComponent(name))).blob());',
    '  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");',
    '  context.drawImage(bitmap, 0, 0);',
    '  images.set(name, context.getImageData(0, 0, bitmap.width, bitmap.height));',
    '}',
  ];
}

function inJavaScript(subject: Subject): string {
  const { file, effect, inPixels, isRecording, images, hasImports } = subject;
  const { width, height, origin, target } = layoutOf(subject);
  const point = ([x, y]: number[]): string => `{ x: ${x}, y: ${y} }`;
  const renderer = inPixels ? 'WebGLRenderer' : 'CellRenderer';
  const address = quoted(encodeURIComponent(file));
  const load = images.length > 0 || hasImports ? `await world.loadUrl(${address});` : `world.loadSource(${quoted(file)}, await (await fetch(${address})).text());`;
  const replaysImages = isRecording && images.length > 0;
  return lines(
    `import { ${renderer}, loadMote } from "mote-particles";`,
    '',
    'const canvas = document.body.appendChild(document.createElement("canvas"));',
    inPixels && `Object.assign(canvas, { width: ${width}, height: ${height} });`,
    `const renderer = new ${renderer}(canvas);`,
    'const mote = await loadMote();',
    !inPixels && `const screen = mote.createCellBuffer(${width}, ${height});`,
    'const world = mote.createWorld();',
    !isRecording && `world.setBounds({ x: 0, y: 0, width: ${width}, height: ${height} });`,
    subject.needsLibrary && 'world.loadLibrary();',
    isRecording ? `world.replay(await (await fetch(${address})).arrayBuffer());` : load,
    ...(replaysImages ? decodingInJavaScript(images) : []),
    effect?.takesText && 'const text = [..."Hi"].map((glyph, i) => ({ x: 20 + i, y: 10, glyph }));',
    effect && `world.play(${quoted(effect.name)}, { origin: ${point(origin)}, target: ${point(target)}${effect.takesText ? ', text' : ''} });`,
    '',
    'let last;',
    'requestAnimationFrame(function frame(now) {',
    '  world.advance((now - (last ?? now)) / 1000);',
    '  last = now;',
    replaysImages && '  // A recording names images as it goes, by the paths that its game used.',
    replaysImages && '  for (const { path, width } of world.images()) if (!width) world.setImage(path, images.get(path.split("/").pop()));',
    ...(inPixels
      ? ['  renderer.render(world, { background: "black" });']
      : ['  screen.fill(); // Your game draws here first.', '  world.drawCells(screen);', '  renderer.render(screen);']),
    '  requestAnimationFrame(frame);',
    '});',
  );
}

export function snippet(language: Language, subject: Subject): string {
  return { c: inC, python: inPython, javascript: inJavaScript }[language](subject);
}
