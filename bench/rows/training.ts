/** LoRA tokens a second: Bedside in Chromium, against native PyTorch and PEFT. */
import { Browser } from '../harness/browser.ts';
import { checkpointFolder } from '../harness/models.ts';
import { startPython } from '../harness/python.ts';
import { alternate, fastest, fastestBatch, medians } from '../harness/rounds.ts';
import type { Context, Reading } from '../harness/row.ts';
import { countTokens } from '../harness/tokens.ts';
import { CHECKED_EXAMPLES, LORA } from '../shared/lora-job.ts';
import { cosine } from '../shared/numbers.ts';
import { BATCH, LORA_STEPS, loraJob, type LoraSteps } from './peft-peer.ts';

export async function training(
  context: Context,
  model: string,
  { dropout = LORA.dropout, bf16 = false, steps = 2 } = {},
): Promise<Reading> {
  const job = { ...(await loraJob(context, model, steps * BATCH)), dropout };
  const tokens = countTokens(job.examples);
  const folder = await checkpointFolder(model);

  const peer = await startPython<LoraSteps>(context, LORA_STEPS);
  const versions = await peer.prepare(folder, job, bf16);
  await peer.train({ batch: 4, attention: 'sdpa' });
  const batch = await fastestBatch(context, (batch) => peer.train({ batch, attention: 'sdpa' }));
  const setting = await fastest(
    ['sdpa', 'eager'].map((attention) => ({ batch, attention })),
    peer.train,
  );

  const { api: ours } = await (await Browser.open(context, ['training'])).tab('training');
  const { description } = await ours.open(model, job, context.threads);
  await ours.train(1, BATCH);
  const rounds = await alternate(context, 5, {
    ours: async () => tokens / (await ours.train(steps, BATCH)),
    peer: async () => tokens / (await peer.train(setting)),
  });

  const { state, gradient } = await ours.gradient();
  const theirs = await peer.gradient(state, CHECKED_EXAMPLES);
  if (bf16) await peer.prepare(folder, job, false);
  const reference = await peer.gradient(state, CHECKED_EXAMPLES);
  return {
    ...medians(rounds),
    device: description,
    work: { examples: job.examples.length, tokens, batch: BATCH, rank: job.rank, dropout },
    peerSettings: { ...versions, ...setting, precision: bf16 ? 'bf16 autocast' : 'f32' },
    accuracy: {
      measure: "cosine of the adapter's gradient with PyTorch's in f32",
      ours: cosine(gradient, reference),
      peer: cosine(theirs, reference),
    },
  };
}
