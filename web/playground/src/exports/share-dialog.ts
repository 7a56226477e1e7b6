import { packLink } from '../project/link.ts';
import { isSource } from '../project/project.ts';
import type { Project } from '../project/project.ts';
import { showDialog } from '../ui/dialog.ts';
import { el } from '../ui/dom.ts';
import { copyButton } from '../ui/handover.ts';
import { showNotice } from '../ui/notice.ts';

/** Chat programs start to cut messages at about this length. */
const longLink = 2000;

export async function showShare(project: Project): Promise<void> {
  const whole = await packLink(project);
  const sourcesOnly = { ...project, files: new Map([...project.files].filter(([name]) => isSource(name))) };
  const packed = whole ?? (isSource(project.name) ? await packLink(sourcesOnly) : undefined);
  if (!packed) return showNotice('Too large for a link', ['Export the file, and send that instead. It opens here when it is dropped on the page.']);

  const link = `${location.origin}${location.pathname}#share/${packed}`;
  const field = el('input', { class: 'field figure link', readonly: true, value: link, 'aria-label': 'Link', onfocus: () => field.select() });
  const copy = copyButton('Copy link', field, 'primary');
  copy.autofocus = true;
  showDialog(
    { title: 'Share' },
    el('p', { class: 'soft' }, 'The link itself holds your source, your sliders and the stage as they are now. Nothing is uploaded.'),
    el('div', { class: 'row' }, field, copy),
    !whole && el('p', { class: 'unsaved' }, 'Your images are too large for a link, so it has none. Export the file to send them too.'),
    link.length > longLink && el('p', { class: 'label' }, `It has ${link.length.toLocaleString('en')} characters. If a chat cuts it short, send the exported file.`),
  );
}
