/** The GPU rows as one Node script, on Dawn. It starts itself again for each side. */
import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { Command, Option } from 'commander';
import { nodeHost } from '../../src/node/host.ts';
import { remote, type Remote } from '../harness/remote.ts';
import { report } from '../harness/report.ts';
import type { Context, Row } from '../harness/row.ts';
import { inferenceSides, type InferenceSides } from './inference-sides.ts';
import { gpuInference } from './inference.ts';
import { RANDOM_MODEL } from './random-model.ts';
import { GPU_INFERENCE, GPU_TRAINING } from './rows.ts';
import { trainingSides, type TrainingSides } from './training-sides.ts';
import { gpuTraining } from './training.ts';

const SIDE = '--side';

function startSide({ defer }: Context): Remote<InferenceSides & TrainingSides> {
  const child = fork(fileURLToPath(import.meta.url), [SIDE], { stdio: ['ignore', 2, 2, 'ipc'] });
  defer(() => child.kill());
  const died = new Promise<never>((_, reject) => {
    child.once('exit', (code, signal) => reject(new Error(`A side ended with ${signal ?? code}.`)));
  });
  died.catch(() => {});
  return remote((...call) => {
    const answer = new Promise((resolve) =>
      child.once('message', ([value]: unknown[]) => resolve(value)),
    );
    child.send(call);
    return Promise.race([answer, died]);
  });
}

function serveSide(): void {
  const host = nodeHost();
  // One instance of Dawn, held for life: its adapters die with it.
  const platform = host.gpu();
  const held = { ...host, gpu: () => platform };
  const api = { ...trainingSides(held), ...inferenceSides(held) };
  process.on('message', async ([method, args]: [keyof typeof api, unknown[]]) => {
    process.send?.([await Reflect.apply(api[method], api, args)]);
  });
}

async function runRows(): Promise<void> {
  const rows = [
    { ...GPU_TRAINING, run: gpuTraining },
    { ...GPU_INFERENCE, run: gpuInference },
  ].map(({ run, ...row }): Row => ({
    ...row,
    model: RANDOM_MODEL,
    measure: (context) => run(context, async () => startSide(context)),
  }));
  const { only, json } = new Command('node gpu.js')
    .addOption(new Option('--only <row>', 'the row to run').choices(rows.map(({ name }) => name)))
    .option('--json', 'print the results as a JSON array')
    .parse()
    .opts<{ only?: string; json?: true }>();
  const settings = { data: '', threads: 1, quick: false, named: only !== undefined };
  await report(
    rows.filter(({ name }) => name === (only ?? name)),
    settings,
    json ?? false,
  );
}

if (process.argv[2] === SIDE) serveSide();
else await runRows();
