/** Every command and flag. A command's code loads only when it runs, which keeps --help quick. */
import { Argument, Command, Option } from 'commander';
import { version } from '../../../package.json';
import { analysisOptions } from '../../analysis/options.ts';
import { DEFAULT_CHECKPOINT } from '../../model/source.ts';
import { planConstants, planSizes, runOptions } from '../../plan/options.ts';
import { importOptions } from '../../tasks/exchange/import-options.ts';
import { EXPORT_FORMATS } from '../../tasks/exchange/recipe.ts';
import { taskOptions, type TaskName } from '../../tasks/options.ts';
import { pretrainOptions } from '../../tasks/pretrain/options.ts';
import { deviceOptions } from '../../tensor/options.ts';
import {
  DATA,
  JSON_FLAG,
  TRAINED,
  taskArgument,
  withAnswerFlags,
  withTrained,
} from './arguments.ts';
import type { AnalyseFlags } from './commands/analyse.ts';
import type { ExportFlags } from './commands/export.ts';
import { cuesOption, lexiconOptions } from './commands/match-options.ts';
import type { MatchFlags } from './commands/match.ts';
import { proposeOptions, type ProposeFlags } from './commands/propose-options.ts';
import type { TransferFlags } from './commands/transfer.ts';
import { addDeployCommands } from './deploy-commands.ts';
import { addFlags, addTaskFlags, type Flags } from './flags.ts';
import {
  appOptions,
  columnOptions,
  modelOptions,
  movedModelOptions,
  referralOptions,
  unlabelledColumnOptions,
} from './options.ts';
import { addOtherFlags, addSweepFlags } from './sweep-flags.ts';
import { inert } from './words.ts';

/** In `match --lexicon terms.obo notes.csv`, the notes are taken for a second lexicon. */
function withRemedy(message: string): string {
  const remedy = '; name the notes before any option that takes several values';
  return message.replace(/missing required argument 'data'/, `$&${remedy}`);
}

export function createProgram(): Command {
  const program = new Command('bedside')
    .description('Trains and runs clinical language models on this computer.')
    .version(version)
    .configureOutput({ outputError: (message, write) => write(inert(withRemedy(message))) })
    .exitOverride();

  addFlags(program.command('app'), appOptions)
    .description('Serve the app to the browser on this computer.')
    .option('--pull', 'Fetch the default model first, if it is not cached.')
    .action(async (flags: Flags) => (await import('./commands/app.ts')).app(flags));

  program
    .command('pull')
    .description('Fetch, check or update a model from the Hub, for use offline.')
    .argument('<model>', `A Hub name, such as ${DEFAULT_CHECKPOINT}.`)
    .option('--site <DIR>', 'Also copy it beside the built app in this folder, for a static host.')
    .option(...JSON_FLAG)
    .action(async (name: string, flags: Flags) =>
      (await import('./commands/pull.ts')).pull(name, flags),
    );

  addFlags(program.command('inspect'), columnOptions, referralOptions)
    .description('Show what is read: the format, columns, counts and whatever is skipped.')
    .argument(...DATA)
    .option(...JSON_FLAG)
    .action(async (data: string, flags: Flags) =>
      (await import('./commands/inspect.ts')).inspect(data, flags),
    );

  addFlags(program.command('convert'), columnOptions)
    .description('Write notes and their annotations in another format.')
    .argument(...DATA)
    .requiredOption(
      '--out <FILE>',
      'A .jsonl, .csv, .tsv, .xlsx or .conll file; for brat, a folder or a .zip.',
    )
    .option(...JSON_FLAG)
    .action(async (data: string, flags: Flags & { out: string }) =>
      (await import('./commands/convert.ts')).convert(data, flags),
    );

  perDocument(addFlags(program.command('tokenize'), modelOptions, columnOptions))
    .description("Print each note's token ids and offsets.")
    .action(async (data: string, flags: Flags) =>
      (await import('./commands/tokenize.ts')).tokenize(data, flags),
    );

  perDocument(addFlags(program.command('embed'), modelOptions, columnOptions, deviceOptions))
    .description("Print each note's embedding.")
    .action(async (data: string, flags: Flags) =>
      (await import('./commands/embed.ts')).embed(data, flags),
    );

  addFlags(program.command('analyse'), analysisOptions, columnOptions, deviceOptions)
    .description('Compare how base models embed notes, and how much a frozen one can learn.')
    .argument(...DATA)
    .option('--model <NAME...>', `Hub names or folders. Default: ${DEFAULT_CHECKPOINT}.`)
    .option('--out <FILE>', "Also write each measured note's place on each model's map to a table.")
    .option(...JSON_FLAG)
    .action(async (data: string, flags: AnalyseFlags) =>
      (await import('./commands/analyse.ts')).analyse(data, flags),
    );

  const match = perDocument(addFlags(program.command('match'), columnOptions));
  for (const option of [...lexiconOptions, cuesOption]) match.addOption(option);
  match
    .description("Find a lexicon's terms in notes, and say which are negated.")
    .option('--approximate', 'Also match long words that are misspelt by one letter.')
    .action(async (data: string, flags: MatchFlags) =>
      (await import('./commands/match.ts')).match(data, flags),
    );

  const propose = addFlags(
    program.command('propose'),
    proposeOptions,
    columnOptions,
    deviceOptions,
  );
  for (const option of lexiconOptions) propose.addOption(option);
  perDocument(propose)
    .description('List the phrases that a lexicon lacks, the most useful first.')
    .action(async (data: string, flags: ProposeFlags) =>
      (await import('./commands/propose.ts')).propose(data, flags),
    );

  program
    .command('defaults')
    .description('Print a built-in list, to edit and pass back.')
    .addArgument(
      new Argument('<list>', 'The lexicon is printed as CSV.').choices([
        'cues',
        'semantic-types',
        'lexicon',
      ]),
    )
    .action(async (list: string) => (await import('./commands/defaults.ts')).printDefaults(list));

  addFlags(
    program.command('plan'),
    planSizes,
    planConstants,
    runOptions,
    columnOptions,
    deviceOptions,
  )
    .description('Estimate what training costs, on rented GPUs and on this computer.')
    .argument('[data]', `${DATA[1]} Their tokens are counted, and runs on them are estimated.`)
    .option(...JSON_FLAG)
    .action(async (data: string | undefined, flags: Flags) =>
      (await import('./commands/plan.ts')).plan(data, flags),
    );

  const train = program
    .command('train')
    .description('Train a model on labelled notes, and score it on some that are held out.')
    .addArgument(taskArgument())
    .argument('[data]', `${DATA[1]} Only a run that learns from none may leave it out.`)
    .requiredOption('--out <DIR>', 'The folder to save the model in, or a name ending in .zip.')
    .option('--overwrite', 'Replace a trained model that is already there.')
    .option('--resume', 'Go on with a run that was cut short, given the same data and options.')
    .option(
      '--adapter <DIR>',
      'Start from this PEFT adapter, which gives the method and the base model.',
    )
    .option(
      '--shortcuts <FILE>',
      'For triage: Write the names, places and stock text that the model leans on to this JSON file, which quotes the notes.',
    );
  addFlags(addTaskFlags(train, taskOptions), columnOptions, referralOptions, deviceOptions)
    .option(...JSON_FLAG)
    .action(async (task: TaskName, data: string | undefined, flags: Flags & { out: string }) =>
      (await import('./commands/train.ts')).train(task, data, flags),
    );

  const sweep = program
    .command('sweep')
    .description('Train with many settings, compare them on validation notes, and keep the best.')
    .addArgument(taskArgument())
    .argument(...DATA)
    .requiredOption('--out <DIR>', 'The folder for the tables, the plots and the best model.')
    .option('--resume', 'Go on with the sweep in that folder, which is also the default.');
  addFlags(addSweepFlags(sweep), columnOptions, referralOptions, deviceOptions)
    .option(...JSON_FLAG)
    .action(async (task: TaskName, data: string, flags: Flags & { out: string }) =>
      (await import('./commands/sweep.ts')).sweep(task, data, flags),
    );

  const pretrain = program
    .command('pretrain')
    .description('Adapt a base model to unlabelled notes, and save it as a new base model.')
    .argument(...DATA)
    .requiredOption('--out <DIR>', 'A new or empty folder, which then serves as --model.')
    .option('--resume', 'Go on with a run that was cut short, given the same data and options.');
  addFlags(pretrain, pretrainOptions, unlabelledColumnOptions, deviceOptions)
    .option(...JSON_FLAG)
    .action(async (data: string, flags: Flags & { out: string }) =>
      (await import('./commands/pretrain.ts')).pretrainModel(data, flags),
    );

  const transfer = program
    .command('transfer')
    .description('Train without one site or cohort, and show how much each method loses on it.')
    .addArgument(taskArgument())
    .argument(...DATA)
    .requiredOption(
      '--cohort <A,B>',
      'Test on the notes whose id or file name contains one of these.',
    )
    .option('--cohort-column <NAME>', 'Test on the notes that have one of them in this column.')
    .option(
      '--method <A,B>',
      "The methods to compare. The default is the task's own and baseline.",
    );
  addFlags(addOtherFlags(transfer, ['method']), columnOptions, deviceOptions)
    .option(...JSON_FLAG)
    .action(async (task: TaskName, data: string, flags: TransferFlags) =>
      (await import('./commands/transfer.ts')).transfer(task, data, flags),
    );

  withTrained(program.command('evaluate'))
    .description('Score a trained model on labelled notes.')
    .argument(...DATA)
    .option(...JSON_FLAG)
    .action(async (trained: string, data: string, flags: Flags) =>
      (await import('./commands/evaluate.ts')).evaluate(trained, data, flags),
    );

  withAnswerFlags(perDocument(withTrained(program.command('predict'))))
    .description(
      'Answer notes with a trained model. For spans as brat, give --out a folder or a .zip.',
    )
    .option('--resume', 'Go on with a run that was cut short, given the same data and options.')
    .action(async (trained: string, data: string, flags: Flags) =>
      (await import('./commands/predict.ts')).predict(trained, data, flags),
    );

  addFlags(program.command('export'), movedModelOptions)
    .description('Write a trained model for use in Python.')
    .argument(...TRAINED)
    .addOption(
      new Option(
        '--format <peft|merged>',
        'An adapter for PEFT, or a whole checkpoint for Transformers.',
      )
        .choices(EXPORT_FORMATS)
        .makeOptionMandatory(),
    )
    .requiredOption('--out <DIR>', 'A new or empty folder.')
    .option(...JSON_FLAG)
    .action(async (trained: string, flags: ExportFlags) =>
      (await import('./commands/export.ts')).exportModel(trained, flags),
    );

  addFlags(program.command('import'), importOptions, deviceOptions)
    .description('Make a Bedside model of a sequence classifier that PEFT trained.')
    .argument('<adapter>', "The adapter's folder.")
    .requiredOption('--out <DIR>', 'The folder to save the model in, or a name ending in .zip.')
    .option('--overwrite', 'Replace a trained model that is already there.')
    .option(...JSON_FLAG)
    .action(async (adapter: string, flags: Flags & { out: string }) =>
      (await import('./commands/import.ts')).importModel(adapter, flags),
    );

  addDeployCommands(program);

  return program;
}

function perDocument(command: Command): Command {
  return command
    .argument(...DATA)
    .option('--out <FILE>', 'Write to a .jsonl, .csv, .tsv or .xlsx file.')
    .option('--json', 'Print JSON Lines, which is also the default.');
}
