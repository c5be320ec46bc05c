import { Bases, toSource } from '../../src/app/worker/bases.ts';
import { CheckpointServer } from '../../src/app/worker/checkpoint-server.ts';
import type { CheckpointSource } from '../../src/model/source.ts';

/** From browser storage, as the app finds it. The first call on a profile puts it there. */
export async function storedCheckpoint(name: string): Promise<CheckpointSource> {
  const monitor = { onProgress: () => {}, signal: new AbortController().signal };
  return toSource(await new Bases(new CheckpointServer(location.origin)).require(name, monitor));
}
