/** A LoRA step on WebGPU, against stock TensorFlow.js ops. It runs in Chromium and on Dawn alike. */
import { Random } from '../../src/random.ts';
import type { Remote } from '../harness/remote.ts';
import { alternate, medians } from '../harness/rounds.ts';
import type { Context, Row } from '../harness/row.ts';
import { LORA } from '../shared/lora-job.ts';
import { cosine } from '../shared/numbers.ts';
import { onAdapter } from './on-adapter.ts';
import { randomIds, type RandomModel } from './random-model.ts';
import type { TrainingSides } from './training-sides.ts';

/** Stock ops need gigabytes for this many tokens, so a larger step would not fit a laptop's GPU. */
const FULL = { batch: 8, length: 256, steps: 10 };
const SMALL = { batch: 2, length: 8, steps: 1 };
const CLASSES = 13;

export async function gpuTraining(
  context: Context,
  model: RandomModel,
  start: () => Promise<Remote<TrainingSides>>,
): ReturnType<Row['measure']> {
  const ours = await start();
  return onAdapter(context, await ours.adapter(), async (small) => {
    const { batch, length, steps } = small ? SMALL : FULL;
    const random = new Random(1);
    const examples = Array.from({ length: batch }, (_, i) => ({
      ids: randomIds(random, length - 2),
      label: i % CLASSES,
    }));
    const job = { ...LORA, examples, classes: CLASSES };
    const peer = await start();
    await ours.openOurs(model, job);
    await peer.openStock(model, job);
    const { dispatches } = await ours.trainOurs(steps, batch);
    await peer.trainStock(steps);

    const tokens = steps * batch * length;
    const rounds = await alternate(context, small ? 1 : 5, {
      ours: async () => tokens / (await ours.trainOurs(steps, batch)).seconds,
      peer: async () => tokens / (await peer.trainStock(steps)),
    });
    const { state, gradient } = await ours.ourGradient();
    return {
      ...medians(rounds),
      work: { batch, length, steps },
      dispatches,
      accuracy: {
        measure: "cosine between the two sides' adapter gradients",
        both: cosine(gradient, await peer.stockGradient(state)),
      },
    };
  });
}
