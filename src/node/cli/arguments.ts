/** Arguments and flags that several commands share. */
import { Argument, type Command } from 'commander';
import { descriptionOf, TASK_NAMES } from '../../tasks/descriptions.ts';
import { adjustableOptions } from '../../tasks/options.ts';
import { deviceOptions } from '../../tensor/options.ts';
import { addFlags, addTaskFlags } from './flags.ts';
import { columnOptions, movedModelOptions, referralOptions } from './options.ts';

export const DATA = ['<data>', 'A file or a folder of notes.'] as const;
export const TRAINED = ['<DIR>', 'A trained model: its folder or its zip.'] as const;
export const JSON_FLAG = ['--json', 'Print the result as JSON.'] as const;

export function taskArgument(): Argument {
  return new Argument('<task>', 'What to learn.').choices(TASK_NAMES);
}

/** The options that may change after training. */
export function withAdjustable(command: Command): Command {
  const adjustable = TASK_NAMES.map((task) => [task, adjustableOptions(task)]);
  return addTaskFlags(command, Object.fromEntries(adjustable));
}

/** For a command that scores nothing. It still takes these flags, so that older scripts run. */
export function hidingScoringFlags(command: Command): Command {
  const names = TASK_NAMES.flatMap((task) => descriptionOf(task).forScoring ?? []);
  for (const option of command.options) {
    if (names.includes(option.attributeName())) option.hideHelp();
  }
  return command;
}

/** For a command that loads a trained model. */
export function withLoadFlags(command: Command): Command {
  return withAdjustable(addFlags(command, movedModelOptions));
}

/** For a command that loads a trained model and gives it notes. */
export function withTrained(command: Command): Command {
  return addFlags(withLoadFlags(command), columnOptions, referralOptions, deviceOptions).argument(
    TRAINED[0],
    `${TRAINED[1]} Or a checkpoint that tags spans or answers questions: its folder or its Hub name.`,
  );
}

export function withAnswerFlags(command: Command): Command {
  return hidingScoringFlags(command)
    .option('--evidence', 'Add the words that drove each answer.')
    .option('--row-numbers', "Give each note's place in the input, from 1, and not its id.");
}
