/** The page's side of the service worker. It reloads the page only where that can lose nothing. */
import { SERVICE_WORKER } from '../../kit/marks.ts';
import { DEFAULT_CHECKPOINT } from '../../model/source.ts';
import { call } from '../connection.ts';
import { isUseOnly, kitKind } from '../kit/mode.ts';

/** `unavailable` outside a secure context, and where the browser or the host refuses the worker. */
type Copy = 'saving' | 'saved' | 'unavailable';

const INPUT_EVENTS = ['pointerdown', 'keydown', 'click', 'input', 'drop'];

const STOCKED = 'bedside.stocked';

export const installation = $state({
  copy: 'saving' as Copy,
  stocking: true,
  updateWaiting: false,
});

function next(target: EventTarget, type: string): Promise<Event> {
  return new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
}

/** The headers that allow threads come with the page, so on a host without them it must load again. */
function isolateIfUntouched(): void {
  let touched = false;
  for (const type of INPUT_EVENTS) {
    addEventListener(type, () => (touched = true), { capture: true, once: true });
  }
  void next(navigator.serviceWorker, 'controllerchange').then(() => touched || location.reload());
}

function follow(registration: ServiceWorkerRegistration): void {
  const refresh = (): void => {
    const { installing, waiting, active } = registration;
    installation.copy = active ? 'saved' : installing || waiting ? 'saving' : 'unavailable';
    installation.updateWaiting = Boolean(active && waiting);
    // Each version's own events say when it moves on, or fails.
    for (const worker of [installing, waiting]) worker?.addEventListener('statechange', refresh);
  };
  registration.addEventListener('updatefound', refresh);
  refresh();
}

/** This is done once, so that a deleted one stays deleted. */
async function stockDefaultBase(): Promise<void> {
  if (localStorage.getItem(STOCKED)) return;
  const stored = await call((engine) => engine.models.stock(DEFAULT_CHECKPOINT));
  if (stored) localStorage.setItem(STOCKED, 'yes');
}

/** Work offline needs base models too. A page that only answers notes stores them as it opens. */
async function stockBases(): Promise<void> {
  if (isUseOnly) return;
  try {
    await (kitKind ? call(({ kit }) => kit.stock()) : stockDefaultBase());
  } catch (error) {
    // The worker was ended for some other reason. Any real failure shows when the model is needed.
    if (error instanceof Error && error.name === 'AbortError') await stockBases();
  }
}

async function register(): Promise<void> {
  if (!crossOriginIsolated) isolateIfUntouched();
  // The first screen's own requests go first.
  if (document.readyState !== 'complete') await next(window, 'load');
  follow(await navigator.serviceWorker.register(SERVICE_WORKER));
  await navigator.serviceWorker.ready;
  await stockBases();
  installation.stocking = false;
}

export function install(): void {
  const unavailable = (): void => void (installation.copy = 'unavailable');
  if ('serviceWorker' in navigator) register().catch(unavailable);
  else unavailable();
}
