/** What `--referrals` changes: the notes become a history for each referral. */
import { count } from '../../count.ts';
import type { Columns, Document } from '../../data/document.ts';
import { UserError } from '../../errors.ts';
import { flagName } from '../../option-values.ts';
import { historyOf, isUsable } from '../../referrals/caseload.ts';
import type { CaseloadNeeds, ReadCaseload } from '../../referrals/open.ts';
import { BOUNCE_DAYS } from '../../referrals/outcomes.ts';
import { describeSameDay, exclusions, type CaseloadSummary } from '../../referrals/summary.ts';
import { descriptionOf, type TaskName } from '../../tasks/descriptions.ts';
import { openDataFile, readCaseloadFiles } from '../data-file.ts';
import { pickFlags, type Flags } from './flags.ts';
import { givenColumns, referralOptions } from './options.ts';
import { readAll, sayWarnings } from './read.ts';
import { say } from './terminal.ts';
import { table } from './words.ts';

/** Undefined without `--referrals`. */
export async function givenCaseload(
  task: string,
  path: string,
  flags: Flags,
  needs: CaseloadNeeds,
): Promise<ReadCaseload | undefined> {
  const { referrals, ...options } = pickFlags(referralOptions, flags);
  if (referrals === undefined) {
    const [stray] = Object.keys(options);
    if (stray) throw new UserError(`--${flagName(stray)} needs --referrals; give both or neither.`);
    if (needs.remembered?.referralDate) {
      say(
        'This model learned from histories. Without --referrals, each row is read as a whole one.',
      );
    }
    return undefined;
  }
  if (task !== 'triage') {
    throw new UserError(`--referrals is for triage, not ${task}; train a triage model to use it.`);
  }
  const all = { ...givenColumns(flags), ...options };
  const caseload = await readCaseloadFiles(path, referrals, all, needs);
  sayWarnings(caseload);
  return caseload;
}

export interface Labelled {
  readonly documents: Document[];
  readonly columns: Columns;
  /** With `--referrals`. */
  readonly referrals?: CaseloadSummary;
}

/** What a model learns from, or is scored on. */
export async function readLabelled(
  task: TaskName,
  path: string,
  flags: Flags,
  remembered?: Columns,
): Promise<Labelled> {
  const caseload = await givenCaseload(task, path, flags, { teams: true, remembered });
  if (!caseload) {
    const { labelColumn, pairLabel } = descriptionOf(task);
    const unused = [...(pairLabel ? [] : ['labelColumn']), 'labelSeparator'];
    const stray = !labelColumn && unused.find((key) => key in flags);
    if (stray)
      throw new UserError(`The ${task} task does not use --${flagName(stray)}; leave it out.`);
    // A zero-shot run that names its labels needs no label column, and must not guess one.
    const isNamed =
      flags.shots === 0 && flags.labelWords !== undefined && !('labelColumn' in flags);
    const label = labelColumn && !isNamed;
    const asked = {
      ...givenColumns(flags),
      ...(!label && (pairLabel ? { labelSeparator: '' } : { label: '' })),
    };
    const data = await openDataFile(path, asked, { label, pairLabel, remembered });
    return { documents: await readAll(data), columns: data.columns };
  }
  const { cases, columns, summary } = caseload;
  if (summary.counts.accepted === 0) {
    const reasons = exclusions(summary).map((each) => `${each.referrals}: ${each.reason}`);
    throw new UserError(
      `No referral in ${String(flags.referrals)} counts as accepted (${reasons.join('; ')}); check its dates, or give --extract-date or --rejection-days.`,
    );
  }
  describeCaseload(summary).split('\n').forEach(say);
  return { documents: cases.filter(isUsable).map(historyOf), columns, referrals: summary };
}

export function describeCaseload(summary: CaseloadSummary): string {
  const { referrals, counts, bouncing } = summary;
  const leftOut = exclusions(summary).map((each) => [String(each.referrals), each.reason]);
  const targets = [...bouncing.keys()].filter((at) => bouncing.some((row) => row.passedTo[at]));
  const bounced = [
    ['Team', 'Referrals', 'Rejected', ...targets.map((at) => `To ${bouncing[at].team}`)],
    ...bouncing.map(({ team, referrals, rejected, passedTo }) =>
      [team, referrals, rejected, ...targets.map((at) => passedTo[at])].map(String),
    ),
  ];
  return [
    `Of ${count(referrals, 'referral')}, ${counts.accepted.toLocaleString('en')} can be learned from or scored on.`,
    leftOut.length > 0 && `Left out:\n${table(leftOut)}`,
    counts.rejected > 0 &&
      `Rejected referrals, and where the patient was next referred within ${BOUNCE_DAYS} days:\n${table(bounced)}`,
    describeSameDay(summary),
  ]
    .filter(Boolean)
    .join('\n');
}
