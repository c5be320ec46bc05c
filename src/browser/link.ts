/** The page's side of the library's worker: calls with their monitors, and the worker's end. */
import { proxy, wrap, type Remote } from 'comlink';
import { whenLetGo } from '../app/worker/lifeline.ts';
import { isMissingBase } from '../app/worker/protocol.ts';
import { isUserError, UserError } from '../errors.ts';
import { randomId } from '../store/random-id.ts';
import type { DeviceInfo } from '../tensor/options.ts';
import type { Call, LibraryService, News } from './service.ts';
import type { EngineOptions, Monitor } from './types.ts';

export class Link {
  private readonly service: Remote<LibraryService>;
  private readonly calls = new Map<number, { monitor: Monitor; reject(reason: unknown): void }>();
  private lastId = 0;
  private ended?: UserError;

  constructor(private readonly worker: Worker) {
    this.service = wrap(worker);
    worker.onerror = () =>
      this.end(
        "Bedside's worker has failed; if the page has a security policy, allow worker-src blob: and 'wasm-unsafe-eval'.",
      );
  }

  open({ site = '.', onDownload, onRecovery, ...device }: EngineOptions): Promise<DeviceInfo> {
    const address = new URL(String(site).replace(/\/?$/, '/'), document.baseURI).href;
    const hear = async (news: News): Promise<void> => {
      if ('recovery' in news) return onRecovery?.(news.recovery);
      if ('download' in news) return onDownload?.(news.download);
      const { monitor } = this.calls.get(news.call) ?? {};
      return 'state' in news
        ? monitor?.onState?.(news.state)
        : monitor?.onProgress?.(news.progress);
    };
    return this.call(async (service) => {
      const lock = `bedside-${randomId()}`;
      if (await service.hold(lock)) {
        whenLetGo(lock, () =>
          this.end("Bedside's worker has stopped unexpectedly; open a new engine."),
        );
      }
      return service.open(address, device, proxy(hear));
    });
  }

  async call<T>(
    request: (service: Remote<LibraryService>, call: Call) => Promise<T>,
    monitor: Monitor = {},
  ): Promise<T> {
    const { signal, resume, startFrom, onState } = monitor;
    if (this.ended) throw this.ended;
    signal?.throwIfAborted();
    const id = ++this.lastId;
    const stop = (): void => void this.service.stop(id);
    signal?.addEventListener('abort', stop);
    try {
      return await new Promise((resolve, reject) => {
        this.calls.set(id, { monitor, reject });
        const call = { id, resume, startFrom, wantsState: onState !== undefined };
        request(this.service, call).then(resolve, reject);
      });
    } catch (error) {
      // An error comes from the worker without its class, and a stop without its reason.
      if (error instanceof Error && error.name === 'AbortError') signal?.throwIfAborted();
      throw isUserError(error) || isMissingBase(error) ? new UserError(error.message) : error;
    } finally {
      signal?.removeEventListener('abort', stop);
      this.calls.delete(id);
    }
  }

  end(why: string): void {
    this.ended ??= new UserError(why);
    this.worker.terminate();
    for (const { reject } of this.calls.values()) reject(this.ended);
  }
}
