/** Whether weights that a kit has stored in 8 bits give the labels of the original ones. */
import type { Document } from '../../src/data/document.ts';
import { createHash } from 'node:crypto';
import {
  ROUNDED_FILE,
  ROUNDED_INDEX,
  roundWeights,
  writeRoundedIndex,
} from '../../src/model/rounded.ts';
import { FILES_BESIDE_WEIGHTS, type CheckpointSource } from '../../src/model/source.ts';
import { openWeights } from '../../src/model/weights-files.ts';
import { openCheckpoint } from '../../src/node/checkpoint.ts';
import { nodeHost } from '../../src/node/host.ts';
import type { ClassPrediction } from '../../src/tasks/classify/types.ts';
import { Engine } from '../../src/tasks/engine.ts';
import type { Precision } from '../../src/tensor/options.ts';
import { LEAST_AGREEMENT, marginOf, openings, RUN } from './agreement.ts';
import type { Study } from './study.ts';

/** How many of the closest calls are answered every way. The results say if that was enough. */
const CLOSEST = 128;

export async function storedAgreement(study: Study): Promise<void> {
  const { model, threads, record } = study;
  const [train, test] = [openings(study.train), openings(study.test)];
  const original = await openCheckpoint(model);
  const stored = await rounded(original);
  const open = (source: CheckpointSource, precision: Precision): Promise<Engine> =>
    Engine.open(
      { ...nodeHost(), checkpoint: async () => source },
      { device: 'cpu', precision, threads },
    );

  const trainer = await open(original, 'int8');
  const { files } = await trainer.train('classify', train, { ...RUN, model });
  trainer.close();
  async function answer(
    source: CheckpointSource,
    precision: Precision,
    notes: readonly Document[],
  ): Promise<ClassPrediction[]> {
    const engine = await open(source, precision);
    const answers = await (await engine.load(files)).as('classify').predict(notes);
    engine.close();
    return answers;
  }

  const queue = (await answer(original, 'int8', test))
    .map((own, i) => ({ own, note: test[i] }))
    .sort((a, b) => marginOf(a.own) - marginOf(b.own));
  const close = queue.slice(0, CLOSEST);
  const notes = close.map(({ note }) => note);
  const sides = {
    'original int8': close.map(({ own }) => own),
    'original f32': await answer(original, 'f32', notes),
    'stored int8': await answer(stored, 'int8', notes),
    'stored f32': await answer(stored, 'f32', notes),
  };
  record({ notes: test.length, compared: CLOSEST, leastOtherMargin: marginOf(queue[CLOSEST].own) });
  const all = Object.entries(sides);
  for (const [i, [first, ours]] of all.entries()) {
    for (const [second, theirs] of all.slice(i + 1)) {
      const different = ours.filter(({ label }, j) => label !== theirs[j].label).length;
      const moves = ours.flatMap(({ scores }, j) =>
        Object.entries(scores).map(([label, p]) => Math.abs(p - theirs[j].scores[label])),
      );
      const passes = different <= (1 - LEAST_AGREEMENT) * test.length;
      record({ first, second, different, largestMove: Math.max(...moves), passes });
    }
  }
}

async function rounded(source: CheckpointSource): Promise<CheckpointSource> {
  const weights = await roundWeights(await openWeights(source), async () => {});
  const own = createHash('sha256').update(weights).digest('hex');
  const files = new Map([
    [ROUNDED_FILE, new Blob([weights])],
    [ROUNDED_INDEX, new Blob([writeRoundedIndex(await source.hash(), own)])],
  ]);
  return {
    ...source,
    open: async (file) =>
      FILES_BESIDE_WEIGHTS.includes(file) ? source.open(file) : files.get(file),
  };
}
