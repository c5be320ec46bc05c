/** The page's side of the engine worker. Comlink alone would wait for ever on a dead worker. */
import { wrap, type Remote } from 'comlink';
import { UserError } from '../errors.ts';
import type { Service } from './worker/service.ts';

interface Connection {
  readonly service: Remote<Service>;
  /** Rejects when the worker ends. */
  readonly ended: Promise<never>;
  end(reason: Error): void;
}

let current: Connection | undefined;

function connect(): Connection {
  const worker = new Worker(new URL('../../workers/engine.ts', import.meta.url), {
    type: 'module',
  });
  let reject: (reason: Error) => void;
  const connection: Connection = {
    service: wrap<Service>(worker),
    ended: new Promise((_, fail) => (reject = fail)),
    end(reason) {
      worker.terminate();
      if (current === connection) current = undefined;
      reject(reason);
    },
  };
  connection.ended.catch(() => {});

  const died = (): void =>
    connection.end(
      new UserError('The engine stopped unexpectedly; your saved work is safe, so try again.'),
    );
  worker.onerror = died;
  // A worker that the browser ends fires no event, but it does let go of its locks.
  const lock = crypto.randomUUID();
  void connection.service
    .start(document.baseURI, lock)
    .then(() => navigator.locks.request(lock, died));
  return connection;
}

/** Makes a call on the worker, starting one if there is none. */
export function call<T>(request: (service: Remote<Service>) => Promise<T>): Promise<T> {
  current ??= connect();
  return Promise.race([request(current.service), current.ended]);
}

/** Ends the worker at once, and with it every call and everything that it holds in memory. */
export function endWorker(): void {
  current?.end(new DOMException('The job was abandoned.', 'AbortError'));
}
