/** Bedside through its public engine, on the app's own host and storage. */
import '../../src/app/jitless.ts';
import { expose } from 'comlink';
import type { LabelledDocument } from '../../src/data/document.ts';
import { Engine } from '../../src/tasks/engine.ts';
import type { ModelFiles } from '../../src/tasks/types.ts';
import type { DeviceInfo, DeviceOptions } from '../../src/tensor/options.ts';
import { browserDeviceHost } from '../../workers/host.ts';
import { checkThreads } from '../shared/threads.ts';
import { timed, type Timed } from '../shared/timed.ts';
import { storedCheckpoint } from './stored.ts';

let engine: Engine;
let trained: ModelFiles;

const worker = {
  async open(options: DeviceOptions): Promise<DeviceInfo> {
    engine?.close();
    engine = await Engine.open({ ...browserDeviceHost, checkpoint: storedCheckpoint }, options);
    return checkThreads(engine.device, options);
  },

  async embed(texts: string[], model: string): Promise<Timed<number[][]>> {
    const { seconds, value } = await timed(() => engine.embed(texts, model));
    return { seconds, value: value.map((vector) => Array.from(vector)) };
  },

  async train(notes: LabelledDocument[], options: Record<string, unknown>): Promise<void> {
    trained = (await engine.train('classify', notes, options)).files;
  },

  /** By the model that was trained last. */
  async label(notes: LabelledDocument[]): Promise<string[]> {
    return (await (await engine.load(trained)).as('classify').predict(notes)).map(
      ({ label }) => label,
    );
  },

  /** Only training is timed. */
  async trainAndScore(
    train: LabelledDocument[],
    test: LabelledDocument[],
    options: Record<string, unknown>,
  ): Promise<{ seconds: number; macroF1: number; unblendedMacroF1?: number }> {
    const { seconds } = await timed(() => worker.train(train, options));
    const { macroF1, unblended } = await (await engine.load(trained)).as('classify').evaluate(test);
    return { seconds, macroF1, unblendedMacroF1: unblended?.macroF1 };
  },
};

export type BedsideWorker = typeof worker;
expose(worker);
