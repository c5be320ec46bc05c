import { beforeAll, onTestFinished } from 'vitest';
import { testHost } from '#test-host';
import type { Document } from '../../data/document.ts';
import { fixture } from '../../model/testing/fixtures.ts';
import { unzipModel, zipModel } from '../archive.ts';
import { Engine } from '../engine.ts';
import type { TaskName } from '../options.ts';
import type { Monitor } from '../types.ts';

export const METHODS = ['lora', 'prompt', 'head', 'baseline'];

/** Opens an engine for a test file. The function trains, then loads the model from its zip. */
export function useTrainer(base = fixture('tiny-bert'), task: TaskName = 'classify') {
  let engine: Engine;
  beforeAll(async () => {
    engine = await Engine.open(testHost, { device: 'cpu', precision: 'int8', threads: 1 });
    return () => engine.close();
  });
  return async (documents: readonly Document[], options = {}, monitor?: Monitor) => {
    const run = await engine.train(
      task,
      documents,
      { model: base, epochs: 2, ...options },
      monitor,
    );
    const model = await engine.load(unzipModel(zipModel(run.files), 'model.zip'));
    onTestFinished(() => model.dispose());
    return { ...run, model };
  };
}
