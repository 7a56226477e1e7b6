// A long line wraps, and goes on a little to the right of where it began, so the blocks keep their shape.
import { Decoration, EditorView } from '@codemirror/view';

const hang = 4;
const mostIndent = 16;

const hangingIndents = EditorView.decorations.of(({ viewport, state: { doc } }) => {
  const marks = [];
  for (let line = doc.lineAt(viewport.from).number; line <= doc.lineAt(viewport.to).number; line++) {
    const { from, text } = doc.line(line);
    const indent = Math.min(text.search(/[^ ]|$/), mostIndent);
    marks.push(Decoration.line({ attributes: { style: `text-indent: ${indent + hang}ch hanging` } }).range(from));
  }
  return Decoration.set(marks);
});

export const wrapping = [EditorView.lineWrapping, hangingIndents];
