/** `kit`, `serve` and `batch`, which put a trained model to work for other people, programs and computers. */
import type { Command } from 'commander';
import { kitOptions } from '../../kit/options.ts';
import { budgetOptions } from '../../sweep/axes.ts';
import type { TaskName } from '../../tasks/descriptions.ts';
import { deviceOptions } from '../../tensor/options.ts';
import { redisOptions, submitOptions, workOptions } from '../batch/options.ts';
import { serveOptions } from '../server/api/options.ts';
import {
  DATA,
  hidingScoringFlags,
  JSON_FLAG,
  taskArgument,
  withAdjustable,
  withAnswerFlags,
  withLoadFlags,
  withTrained,
} from './arguments.ts';
import type { KitFlags } from './commands/kit.ts';
import { addFlags, type Flags } from './flags.ts';
import { columnOptions, movedModelOptions, referralOptions } from './options.ts';
import { addSweepFlags } from './sweep-flags.ts';

const RUN = ['<RUN>', "The run's folder, as this computer sees it."] as const;
const OUT = [
  '--out <RUN>',
  'A new folder, on storage that every worker can read and write.',
] as const;

export function addDeployCommands(program: Command): void {
  hidingScoringFlags(withAdjustable(addFlags(program.command('kit'), kitOptions)))
    .description('Write a static site that runs trained models in a browser, with no network.')
    .argument('[DIR...]', 'Trained models: their folders or zips.')
    .requiredOption('--out <DIR>', 'A new or empty folder, or a new name ending in .zip.')
    .option(
      '--model <NAME>',
      'Hold this base model too, such as one that has moved since training. May be repeated.',
      (name: string, earlier: string[] = []) => [...earlier, name],
    )
    .option(...JSON_FLAG)
    .action(async (trained: string[], flags: KitFlags) =>
      (await import('./commands/kit.ts')).kit(trained, flags),
    );

  addFlags(hidingScoringFlags(withLoadFlags(program.command('serve'))), serveOptions, deviceOptions)
    .description('Answer notes over HTTP with trained models.')
    .argument(
      '<DIR...>',
      "Models, as predict takes them. Each goes by its folder's name, or give NAME=DIR.",
    )
    .action(async (paths: string[], flags: Flags) =>
      (await import('./commands/serve.ts')).serve(paths, flags),
    );

  const batch = program
    .command('batch')
    .description('Spread predictions or a sweep over several computers, through Redis or Valkey.');

  addFlags(withAnswerFlags(withTrained(batch.command('submit'))), submitOptions, redisOptions)
    .description('Cut notes into shards, and queue them to be answered as predict would.')
    .argument(...DATA)
    .requiredOption(...OUT)
    .option(...JSON_FLAG)
    .action(async (trained: string, data: string, flags: Flags & { out: string }) =>
      (await import('./commands/batch-submit.ts')).submitNotes(trained, data, flags),
    );

  const sweep = addSweepFlags(batch.command('sweep'), budgetOptions.pick({ trials: true }));
  addFlags(sweep, columnOptions, referralOptions, deviceOptions, redisOptions)
    .description("Queue a sweep's trials.")
    .addArgument(taskArgument())
    .argument(...DATA)
    .requiredOption(...OUT)
    .option(...JSON_FLAG)
    .action(async (task: TaskName, data: string, flags: Flags & { out: string }) =>
      (await import('./commands/batch-submit.ts')).submitSweep(task, data, flags),
    );

  const device = deviceOptions.omit({ precision: true });
  addFlags(batch.command('work'), redisOptions, workOptions, movedModelOptions, device)
    .description("Take a run's shards or trials from the queue, until the run is done.")
    .argument(...RUN)
    .option('--retry', 'Try the shards that have failed again.')
    .action(async (run: string, flags: Flags) =>
      (await import('./commands/batch-work.ts')).work(run, flags),
    );

  addFlags(batch.command('status'), redisOptions)
    .description('Show how far a run has got.')
    .argument(...RUN)
    .option(...JSON_FLAG)
    .action(async (run: string, flags: Flags) =>
      (await import('./commands/batch-status.ts')).status(run, flags),
    );
}
