import { once } from 'node:events';
import { count } from '../../../count.ts';
import { UserError } from '../../../errors.ts';
import { statIfPresent } from '../../files.ts';
import { hashModel } from '../../fingerprints.ts';
import { modelName } from '../../saved-model.ts';
import { accessFor } from '../../server/api/access.ts';
import { serveOptions } from '../../server/api/options.ts';
import { serveApi } from '../../server/api/server.ts';
import { Service, type Served } from '../../server/api/service.ts';
import { isLoopback } from '../../server/guard.ts';
import type { Flags } from '../flags.ts';
import { onInterrupt, STOP_SIGNALS } from '../interrupt.ts';
import { changesForEach } from '../task-flags.ts';
import { print, say } from '../terminal.ts';
import { findModel, withEngine, type FoundModel } from '../with-engine.ts';

type Wanted = FoundModel & { readonly name: string; changes?: Flags };

export async function serve(paths: readonly string[], flags: Flags): Promise<void> {
  const options = serveOptions.parse(flags);
  const access = await accessFor(options);
  const wanted = await findModels(paths, flags);
  await withEngine(flags, async (engine) => {
    const models: Served[] = [];
    for (const { name, base, changes, filesOn } of wanted) {
      const files = await filesOn(engine);
      const model = await engine.load(files, base, changes);
      models.push({ name, model, fingerprint: hashModel(files) });
    }
    const service = new Service(models, () => engine.device.description, options);
    const server = await serveApi(service, options, access, (entry) => say(JSON.stringify(entry)));
    const stopped = new Promise<void>((stop) => onInterrupt(stop, STOP_SIGNALS));
    say(
      `Serving ${wanted.map(({ name, task }) => `${name} (${task})`).join(', ')} on ${service.device()}.`,
    );
    if (!isLoopback(options.host)) {
      say('Notes and the token cross the network unencrypted, unless a proxy adds TLS.');
    }
    print(`Bedside is at ${server.url} (press Ctrl-C to stop it)`);

    await Promise.race([stopped, once(service.failure.signal, 'abort')]);
    say(`Stopping, with ${count(service.admission.requests, 'request')} to answer.`);
    const cutOff = await server.stop();
    if (cutOff > 0)
      say(`Cut off ${count(cutOff, 'request')}; a longer --grace would let them finish.`);
    const { aborted, reason } = service.failure.signal;
    if (aborted) throw new Error(`The device failed. ${(reason as Error).message}`);
  });
}

async function findModels(paths: readonly string[], flags: Flags): Promise<Wanted[]> {
  const models: Wanted[] = [];
  for (const given of paths) {
    const { name, path } = await named(given);
    if (models.some((other) => other.name === name)) {
      throw new UserError(`Two models would be called ${name}; name one, as in other=${path}.`);
    }
    models.push({ name, ...(await findModel(path, flags)) });
  }
  const changes = await changesForEach(
    models.map(({ task }) => task),
    flags,
  );
  return models.map((model, i) => ({ ...model, changes: changes[i] }));
}

/** `NAME=DIR`, or a path whose last part is the name. */
async function named(given: string): Promise<{ name: string; path: string }> {
  const pair = /^(\w[\w.-]*)=(.+)$/s.exec(given);
  if (pair && !(await statIfPresent(given))) return { name: pair[1], path: pair[2] };
  return { name: modelName(given), path: given };
}
