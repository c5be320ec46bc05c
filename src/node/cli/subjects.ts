/** What `predict` and `batch submit` ask a model about: a file's notes, or its referrals. */
import { UserError } from '../../errors.ts';
import { descriptionOf } from '../../tasks/descriptions.ts';
import type { ModelSummary } from '../../tasks/types.ts';
import { subjectOf, type Subject } from '../answers.ts';
import { openDataFile } from '../data-file.ts';
import type { Flags } from './flags.ts';
import { givenColumns } from './options.ts';
import type { Stream } from './per-document.ts';
import { sayWarnings } from './read.ts';
import { givenCaseload } from './referrals.ts';

export type SubjectFlags = Flags & { evidence?: boolean; rowNumbers?: boolean; referrals?: string };

export interface Subjects {
  /** Starts from the top at each call. */
  readonly read: () => Stream<Subject>;
  /** The paths being read. */
  readonly inputs: readonly string[];
  /** Tells of what was skipped, once all have been read. */
  warn(): void;
}

export async function openSubjects(
  { task, columns }: ModelSummary,
  path: string,
  flags: SubjectFlags,
): Promise<Subjects> {
  const { evidence, rowNumbers, referrals } = flags;
  if (evidence && !descriptionOf(task).explains) {
    throw new UserError(`A ${task} model has no evidence to add; leave --evidence out.`);
  }
  if (rowNumbers && referrals) {
    throw new UserError("A referral's row names its patient too; leave --row-numbers out.");
  }
  const caseload = await givenCaseload(task, path, flags, { remembered: columns });
  if (caseload) {
    const read = function* (): Generator<Subject> {
      for (const each of caseload.cases) yield subjectOf(each);
    };
    return { read, inputs: [path, referrals ?? path], warn() {} };
  }
  const needs = { remembered: columns, numbered: rowNumbers };
  const data = await openDataFile(path, givenColumns(flags), needs);
  return { read: () => data.documents(), inputs: [path], warn: () => sayWarnings(data) };
}
