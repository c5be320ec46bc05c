/** The GPU rows as one Node script, on Dawn. It starts itself again for each side. */
import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { Command, Option } from 'commander';
import { openDawn } from '../../src/node/gpu.ts';
import { nodeHost } from '../../src/node/host.ts';
import { remote, type Remote } from '../harness/remote.ts';
import { report } from '../harness/report.ts';
import type { Context, Row } from '../harness/row.ts';
import { inferenceSides, type InferenceSides } from './inference-sides.ts';
import { gpuInference } from './inference.ts';
import { GPU_INFERENCE, GPU_TRAINING } from './rows.ts';
import { trainingSides, type TrainingSides } from './training-sides.ts';
import { gpuTraining } from './training.ts';

const SIDE = '--side';
/** Dawn withholds f16 from NVIDIA's Vulkan driver unless asked. Only the peer uses it. */
const DAWN_FLAGS = ['enable-dawn-features=vulkan_enable_f16_on_nvidia'];

const VARIANTS = [
  { suffix: '', model: 'random-minilm' },
  { suffix: ':bert-base', model: 'random-bert-base' },
] as const;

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
  // One instance of Dawn, held for life: its adapters die with it.
  const platform = openDawn(DAWN_FLAGS);
  const held = { ...nodeHost(), gpu: () => platform };
  const api = { ...trainingSides(held), ...inferenceSides(held) };
  process.on('message', async ([method, args]: [keyof typeof api, unknown[]]) => {
    process.send?.([await Reflect.apply(api[method], api, args)]);
  });
}

async function runRows(): Promise<void> {
  const rows = [
    { ...GPU_TRAINING, run: gpuTraining },
    { ...GPU_INFERENCE, run: gpuInference },
  ].flatMap(({ run, ...row }) =>
    VARIANTS.map(({ suffix, model }): Row => ({
      ...row,
      name: row.name + suffix,
      model,
      measure: (context) => run(context, model, async () => startSide(context)),
    })),
  );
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
