/**
 * The project worker's whole interface. The page and the engine call it. The first screen needs only
 * the list of projects, so the other services are fetched when one is first called.
 */
import { expose, proxy } from 'comlink';
import type { ProjectInfo } from '../../store/records.ts';
import { notFetchedError } from '../not-fetched.ts';
import { Jobs } from '../worker/jobs.ts';
import { holdForLife } from '../worker/lifeline.ts';
import { Library } from './library.ts';
import type { Services } from './services.ts';

type Methods = Record<PropertyKey, (...values: unknown[]) => unknown>;

class Front {
  readonly library = proxy(new Library());
  /** Reading and writing files. Other calls do not wait for these. */
  private readonly jobs = new Jobs();
  /** Every call waits on this one promise, so they keep their order. */
  private services?: Promise<Services>;

  static open(): ProjectService {
    return new Proxy(new Front(), {
      get: (front, name) =>
        name in front ? front[name as keyof Front] : front.standIn(name as keyof Services),
    }) as ProjectService;
  }

  /** The first call. */
  start(lock: string, tab: string, project?: ProjectInfo): Promise<void> {
    this.library.resume(tab, project);
    return holdForLife(lock);
  }

  /** Answers the engine worker too, on this port. */
  serve(port: MessagePort): void {
    expose(this, port);
  }

  async stop(): Promise<void> {
    await this.services;
    this.jobs.stop();
  }

  private standIn(name: keyof Services): Methods {
    const call = async (method: PropertyKey, values: unknown[]): Promise<unknown> =>
      ((await this.load())[name] as unknown as Methods)[method](...values);
    return new Proxy(
      {},
      {
        get:
          (_, method) =>
          (...values: unknown[]) =>
            call(method, values),
      },
    );
  }

  private load(): Promise<Services> {
    return (this.services ??= import('./services.ts').then(
      ({ Services }) => new Services(this.library, this.jobs),
      () => {
        throw notFetchedError();
      },
    ));
  }
}

export type ProjectService = Front & Services;

export const openProjectService = (): ProjectService => Front.open();
