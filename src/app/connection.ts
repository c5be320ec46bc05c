/** The page's side of its two workers. Comlink alone would wait for ever on a dead one. */
import { proxy, transfer, wrap, type Remote } from 'comlink';
import { UserError } from '../errors.ts';
import { randomId } from '../store/random-id.ts';
import type { ProjectInfo } from '../store/records.ts';
import { notFetchedError } from './not-fetched.ts';
import type { ProjectService } from './project/service.ts';
import { whenLetGo } from './worker/lifeline.ts';
import type { Service } from './worker/service.ts';
import type { DeviceNews } from './worker/workbench.ts';

interface Session {
  readonly tab: string;
  /** The open one, which a new project worker is told of. */
  project?: ProjectInfo;
  /** Hears of the end of the project worker. */
  onEnd?: () => void;
  /** Hears of each change of the engine's device. */
  onDevice?: (news: DeviceNews) => void;
}

export const session: Session = { tab: randomId() };

class Connection<T> {
  readonly service: Remote<T>;
  alive = true;
  private readonly waiting = new Set<(reason: Error) => void>();

  constructor(
    private readonly worker: Worker,
    start: (service: Remote<T>, lock: string) => Promise<void>,
    obituary: string,
    private readonly onEnd?: (reason: Error) => void,
  ) {
    this.service = wrap<T>(worker);
    const died = (): void => this.end(new UserError(obituary));
    // A script that could not be fetched gives a plain event.
    worker.onerror = (event: Event) =>
      event instanceof ErrorEvent ? died() : this.end(notFetchedError());
    const lock = randomId();
    void start(this.service, lock).then(() => whenLetGo(lock, died));
  }

  call<R>(request: (service: Remote<T>) => Promise<R>): Promise<R> {
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      void request(this.service)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  end(reason: Error): void {
    if (!this.alive) return;
    this.worker.terminate();
    this.alive = false;
    for (const reject of this.waiting) reject(reason);
    this.onEnd?.(reason);
  }
}

let engine: Connection<Service> | undefined;
let project: Connection<ProjectService> | undefined;

function projectConnection(): Connection<ProjectService> {
  if (project?.alive) return project;
  return (project = new Connection<ProjectService>(
    new Worker(new URL('../../workers/project.ts', import.meta.url), { type: 'module' }),
    (service, lock) => service.start(lock, session.tab, session.project),
    'Bedside stopped unexpectedly; your saved work is safe, so try again.',
    (reason) => {
      // The engine's calls on it would never be answered.
      engine?.end(reason);
      session.onEnd?.();
    },
  ));
}

function engineConnection(): Connection<Service> {
  if (engine?.alive) return engine;
  const { port1, port2 } = new MessageChannel();
  void projectConnection().service.serve(transfer(port1, [port1]));
  engine = new Connection<Service>(
    new Worker(new URL('../../workers/engine.ts', import.meta.url), { type: 'module' }),
    (service, lock) => service.start(document.baseURI, lock),
    'The engine stopped unexpectedly; your saved work is safe, so try again.',
  );
  void engine.service.link(transfer(port2, [port2]));
  void engine.service.computer.watch(proxy((news: DeviceNews) => session.onDevice?.(news)));
  return engine;
}

/** Makes a call on the engine worker, starting one if there is none. */
export function call<T>(request: (service: Remote<Service>) => Promise<T>): Promise<T> {
  return engineConnection().call(request);
}

/** Makes a call on the project worker, starting one if there is none. */
export function callProject<T>(
  request: (service: Remote<ProjectService>) => Promise<T>,
): Promise<T> {
  return projectConnection().call(request);
}

const ABANDONED = new DOMException('The job was abandoned.', 'AbortError');

/** Ends the engine worker at once, and with it every call and everything that it holds in memory. */
export function endWorker(): void {
  engine?.end(ABANDONED);
}

export function endProjectWorker(): void {
  project?.end(ABANDONED);
}
