// Reads docs/tutorial.md as steps. Each `##` section is one, and its block of source goes into the editor.
// Text between <!-- terminal --> and <!-- /terminal --> is left out, and a <!-- playground: ... --> comment is shown.

export interface Step {
  title: string;
  /** Markdown. */
  text: string;
  file: string;
  source: string;
  /** The lines, from 1, that the step before did not have. */
  freshLines: number[];
  /** The other files that the steps so far have written. */
  earlierFiles: Map<string, string>;
}

/** The lines of `after` that are outside a longest sequence which it shares with `before`. */
function addedLines(before: string[], after: string[]): number[] {
  const shared = Array.from({ length: before.length + 1 }, () => new Array<number>(after.length + 1).fill(0));
  for (let old = before.length - 1; old >= 0; old--) {
    for (let now = after.length - 1; now >= 0; now--) {
      shared[old][now] = before[old] === after[now] ? shared[old + 1][now + 1] + 1 : Math.max(shared[old + 1][now], shared[old][now + 1]);
    }
  }
  const added = [];
  for (let old = 0, now = 0; now < after.length; ) {
    if (before[old] === after[now]) [old, now] = [old + 1, now + 1];
    else if (old < before.length && shared[old + 1][now] >= shared[old][now + 1]) old += 1;
    else added.push(++now);
  }
  return added;
}

export function stepsOf(page: string): Step[] {
  const shown = page.replace(/<!-- terminal -->[^]*?<!-- \/terminal -->/g, '').replace(/<!-- playground:\s*([^]*?)\s*-->/g, '$1');
  const sources: string[] = [];
  // Sources have `##` lines too, so they are taken out before the page is split.
  const prose = shown.replace(/```(\w*)\n([^]*?)```/g, (_, language: string, code: string) => (language === 'mote' ? `<source ${sources.push(code) - 1}>` : ''));
  const files = new Map<string, string>();
  return prose.split(/^## /m).slice(1).map((section) => {
    const [heading, ...lines] = section.split('\n');
    const source = sources[Number(/<source (\d+)>/.exec(section)?.[1])];
    const file = source.slice('# '.length, source.indexOf('\n'));
    const before = files.get(file);
    const earlierFiles = new Map([...files].filter(([name]) => name !== file));
    files.set(file, source);
    return {
      title: heading.replace(/^\d+\. /, ''),
      text: lines.join('\n').replace(/<source \d+>|^!\[.*/gm, '').trim(),
      file,
      source,
      freshLines: before ? addedLines(before.split('\n'), source.split('\n')) : [],
      earlierFiles,
    };
  });
}
