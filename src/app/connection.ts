/** The page's side of its two workers. Comlink alone would wait for ever on a dead one. */
import { transfer, wrap, type Remote } from 'comlink';
import { UserError } from '../errors.ts';
import { randomId } from '../store/random-id.ts';
import type { ProjectInfo } from '../store/records.ts';
import type { ProjectService } from './project/service.ts';
import { whenLetGo } from './worker/lifeline.ts';
import type { Service } from './worker/service.ts';

/** What the project worker must be told again if it has to be started again. */
export const session: { readonly tab: string; project?: ProjectInfo } = { tab: randomId() };

class Connection<T> {
  readonly service: Remote<T>;
  alive = true;
  private readonly waiting = new Set<(reason: Error) => void>();

  constructor(
    private readonly worker: Worker,
    start: (service: Remote<T>, lock: string) => Promise<void>,
    obituary: () => string,
  ) {
    this.service = wrap<T>(worker);
    const died = (): void => this.end(new UserError(obituary()));
    worker.onerror = died;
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
    this.worker.terminate();
    this.alive = false;
    for (const reject of this.waiting) reject(reason);
  }
}

let engine: Connection<Service> | undefined;
let project: Connection<ProjectService> | undefined;
let linked = false;

function projectConnection(): Connection<ProjectService> {
  if (project?.alive) return project;
  linked = false;
  return (project = new Connection<ProjectService>(
    new Worker(new URL('../../workers/project.ts', import.meta.url), { type: 'module' }),
    (service, lock) => service.start(lock, session.tab, session.project),
    () =>
      session.project?.stored === false
        ? 'Bedside stopped unexpectedly, and this project was not being kept; reload to start again.'
        : 'Bedside stopped unexpectedly; your saved work is safe, so try again.',
  ));
}

function engineConnection(): Connection<Service> {
  const other = projectConnection();
  if (!engine?.alive) {
    linked = false;
    engine = new Connection<Service>(
      new Worker(new URL('../../workers/engine.ts', import.meta.url), { type: 'module' }),
      (service, lock) => service.start(document.baseURI, lock),
      () => 'The engine stopped unexpectedly; your saved work is safe, so try again.',
    );
  }
  if (!linked) {
    const { port1, port2 } = new MessageChannel();
    void other.service.serve(transfer(port1, [port1]));
    void engine.service.link(transfer(port2, [port2]));
    linked = true;
  }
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

/** Ends the engine worker at once, and with it every call and everything that it holds in memory. */
export function endWorker(): void {
  engine?.end(new DOMException('The job was abandoned.', 'AbortError'));
}
