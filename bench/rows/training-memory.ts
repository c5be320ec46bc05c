/** What loading a model and taking LoRA steps adds to resident memory, at its peak. */
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from '../../src/numbers.ts';
import { Browser } from '../harness/browser.ts';
import { checkpointFolder } from '../harness/models.ts';
import { startBarePython } from '../harness/python.ts';
import { alternate, medians } from '../harness/rounds.ts';
import type { Context, Row } from '../harness/row.ts';
import { countTokens } from '../harness/tokens.ts';
import { BATCH, LORA_STEPS, loraJob, type LoraSteps } from './peft-peer.ts';

/** The second step is the first with the optimiser's state in place. */
const STEPS = 2;

/** Milliseconds for a new browser to finish starting. */
const SETTLE = 2000;

async function megabytes(pids: number[], field: 'VmRSS' | 'VmHWM'): Promise<Map<number, number>> {
  const sizes = new Map<number, number>();
  for (const pid of pids) {
    const status = await readFile(`/proc/${pid}/status`, 'utf8');
    sizes.set(pid, Number(new RegExp(`${field}:\\s*(\\d+) kB`).exec(status)?.[1]) * 1.024e-3);
  }
  return sizes;
}

/** Each process's high-water mark after `work`, less what it held before. */
async function growth(pids: () => Promise<number[]>, work: () => Promise<void>): Promise<number> {
  await sleep(SETTLE);
  const before = await megabytes(await pids(), 'VmRSS');
  await work();
  const peaks = await megabytes(await pids(), 'VmHWM');
  return sum([...peaks].map(([pid, peak]) => peak - (before.get(pid) ?? 0)));
}

/** @param accumulate How many parts the peer cuts a step into. */
export async function trainingMemory(
  context: Context,
  model: string,
  accumulate = 1,
): ReturnType<Row['measure']> {
  if (process.platform !== 'linux') return { notRun: 'Peak memory is read from /proc, on Linux.' };
  const job = await loraJob(context, model, BATCH);
  const folder = await checkpointFolder(model);
  const setting = { batch: BATCH / accumulate, accumulate, attention: 'sdpa' };
  const browser = await Browser.open(context, ['training']);
  // Stores the model, so that no reading includes its download.
  await browser.visit('training', [['open', [model, { ...job, examples: [] }, context.threads]]]);

  const rounds = await alternate(context, 3, {
    async ours() {
      await browser.restart();
      const { api, close } = await browser.tab('training');
      const work = async (): Promise<void> => {
        await api.open(model, job, context.threads);
        await api.train(STEPS, BATCH);
      };
      return growth(() => browser.processIds(), work).finally(close);
    },
    async peer() {
      const { api, pid, close } = await startBarePython<LoraSteps>(context, LORA_STEPS);
      const work = async (): Promise<void> => {
        await api.import(LORA_STEPS.file);
        await api.prepare(folder, job, false);
        for (let step = 0; step < STEPS; step++) await api.train(setting);
      };
      return growth(async () => [pid], work).finally(close);
    },
  });
  return {
    ...medians(rounds),
    work: { examples: BATCH, tokens: countTokens(job.examples) },
    peerSettings: setting,
  };
}
