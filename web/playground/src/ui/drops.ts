import { el } from './dom.ts';

/** Takes files that are dropped anywhere on the page. Gives the function that asks for some with a dialog. */
export function acceptFiles(take: (files: File[]) => void): () => void {
  const picker = el('input', { type: 'file', multiple: true, hidden: true });
  const veil = el(
    'div',
    { class: 'drop-veil', hidden: true },
    el('strong', {}, 'Drop it here'),
    el('p', {}, 'A .mote file, an image, a recording, or a .pex, .plist or .p file with its images'),
  );
  document.body.append(picker, veil);
  picker.onchange = () => {
    if (picker.files?.length) take([...picker.files]);
    picker.value = '';
  };

  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
  addEventListener('dragover', (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  });
  veil.ondragleave = veil.onpointermove = () => (veil.hidden = true);
  addEventListener('drop', (event) => {
    veil.hidden = true;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
  return () => picker.click();
}
