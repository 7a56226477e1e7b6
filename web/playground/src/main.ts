import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/page.css';

import { Gallery } from './gallery/gallery.ts';
import { openManual } from './manual/links.ts';
import { Drafts } from './project/drafts.ts';
import { Refusal } from './project/limits.ts';
import { routeOf } from './routes.ts';
import { createThumbnails } from './stage/index.ts';
import { closeDialogs } from './ui/dialog.ts';
import { el } from './ui/dom.ts';
import { acceptFiles } from './ui/drops.ts';
import { reasonOf, showNotice } from './ui/notice.ts';
import { toast, toasts } from './ui/toast.ts';
import type { Projects } from './workbench/projects.ts';

const riskWords = "This browser's storage is full or blocked, so your work lasts only while this tab is open. Export it or share a link to keep it.";

const drafts = new Drafts();
const openFiles = acceptFiles((files) => {
  loadProjects()
    .then((loaded) => loaded.openFiles(files))
    .catch((error: unknown) => showNotice('That could not be opened', [reasonOf(error)]));
});
let gallery: Gallery | undefined;
let projects: Projects | undefined;
let visits = 0;

async function loadProjects(): Promise<Projects> {
  const module = await import('./workbench/projects.ts');
  if (!projects) {
    projects = new module.Projects(drafts, openFiles, go);
    toasts.before(projects.workbench.element);
  }
  return projects;
}

function showGallery(): void {
  if (!gallery) {
    gallery = new Gallery(createThumbnails(), drafts, { openFiles, showManual: () => openManual() });
    toasts.before(gallery.element);
    // Fetched ahead, so that the first click opens at once.
    void gallery.fill().then(() => import('./workbench/projects.ts').catch(() => undefined));
  }
  projects?.workbench.close();
  gallery.show();
  document.title = 'Mote playground';
}

async function followAddress(): Promise<void> {
  const visit = ++visits;
  const route = routeOf(location.hash);
  closeDialogs();
  toasts.replaceChildren();
  if (route.kind === 'gallery') return showGallery();
  try {
    const loaded = await loadProjects();
    const opening = await loaded.find(route);
    if (visit !== visits) return;
    gallery?.hide();
    loaded.workbench.open(opening, opening.step);
  } catch (error) {
    if (visit !== visits) return;
    // Any other failure, such as the network's, may pass, and the address may be the only copy of a link.
    const isRefused = error instanceof Refusal;
    if (isRefused) history.replaceState(null, '', '#');
    showGallery();
    showNotice('That link could not be opened', [reasonOf(error), ...(isRefused ? [] : ['Reload the page to try again.'])]);
  }
}

function go(address: string): Promise<void> {
  history.pushState(null, '', address);
  return followAddress();
}

const risk = el('p', { class: 'risk', role: 'alert' });
drafts.addEventListener('change', () => {
  const words = drafts.atRisk ? riskWords : '';
  if (risk.textContent !== words) risk.textContent = words;
});
drafts.addEventListener('unread', (event) => {
  const names = (event as CustomEvent<string[]>).detail.map((name) => `\`${name}\``).join(', ');
  toast(`This browser's storage failed to give ${names}. Reload the page to try again, or else open a copy of your own.`);
});
document.body.append(risk, toasts);
history.scrollRestoration = 'manual';
addEventListener('hashchange', () => void followAddress());
void followAddress();
void drafts.sweep();
