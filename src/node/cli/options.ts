/** The options that only the command line has. */
import { z } from 'zod';
import { DATE_ORDERS, type ReadOptions } from '../../data/document.ts';
import { referralReading, referralRules } from '../../referrals/options.ts';
import { trainingOptions } from '../../train/options.ts';
import { pickFlags, type Flags } from './flags.ts';

export const appOptions = z.object({
  port: z.int().min(1).max(65535).default(4747).meta({
    description: 'The browser keeps the work done on each port apart.',
  }),
});

export const modelOptions = trainingOptions.pick({ model: true });

export const movedModelOptions = z.object({
  model: z.string().min(1).optional().meta({
    description: 'The Hub name or folder of the base model, if it has moved since training.',
  }),
});

const column = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().meta({ description });

export const columnOptions = z.object({
  textColumn: column('The column that holds the note.'),
  labelColumn: column('The column that holds the label.'),
  labelSeparator: column(
    'What parts several labels in a cell, such as ";". Give "" if each cell is one label.',
  ),
  idColumn: column("The column that holds the note's identifier."),
  patientColumn: column('The column that names the patient, whose notes then stay in one split.'),
  dateColumn: column("The column that holds the note's date."),
  dateOrder: z.enum(DATE_ORDERS).optional().meta({
    description: 'How to read a date such as 01/02/2024, where the column does not show it.',
  }),
  sheet: column('The sheet of a workbook. The default is the one with the most text.'),
});

export const unlabelledColumnOptions = columnOptions.omit({
  labelColumn: true,
  labelSeparator: true,
});

export const referralOptions = z.object({
  referrals: z.string().min(1).optional().meta({
    format: 'file',
    description:
      "For triage: a table of referrals. Each is read as its patient's notes up to then.",
  }),
  ...referralRules.shape,
  ...referralReading.shape,
});

/** Holds no key for what was not given. */
export function givenColumns(flags: Flags): ReadOptions {
  const given = Object.entries(pickFlags(columnOptions, flags));
  return Object.fromEntries(given.map(([key, name]) => [key.replace(/Column$/, ''), name]));
}
