import { CodePoints } from '../../../data/annotations/offsets.ts';
import type { History } from '../../../data/history.ts';
import { UserError } from '../../../errors.ts';
import { inNotes, needsReview } from '../../../referrals/answers.ts';
import { historyOf, type Case } from '../../../referrals/caseload.ts';
import { quoted } from '../../../tasks/classify/description.ts';
import type { Row } from '../../../tasks/description.ts';
import { descriptionOf } from '../../../tasks/descriptions.ts';
import type { Model } from '../../../tasks/engine.ts';
import type { Evidence } from '../../../tasks/classify/types.ts';
import { predictionRows } from '../../../tasks/rows.ts';
import type { Monitor } from '../../../tasks/types.ts';
import type { Flags } from '../flags.ts';
import { preparePerDocument, prepareRows } from '../per-document.ts';
import { givenCaseload } from '../referrals.ts';
import { withModel } from '../with-engine.ts';

type Quote = (stretches: readonly Evidence[]) => Row[];
type Referred = History & { readonly of: Case };

export function predict(
  trained: string,
  path: string,
  flags: Flags & { out?: string; evidence?: boolean; rowNumbers?: boolean; referrals?: string },
): Promise<void> {
  const { evidence = false, rowNumbers } = flags;
  return withModel(trained, flags, async (model) => {
    const { task, columns } = model.summary;
    if (evidence && !descriptionOf(task).explains) {
      throw new UserError(`A ${task} model has no evidence to add; leave --evidence out.`);
    }
    if (rowNumbers && flags.referrals) {
      throw new UserError("A referral's row names its patient too; leave --row-numbers out.");
    }
    const caseload = await givenCaseload(task, path, flags, { remembered: columns });
    if (caseload) {
      const read = (): Iterable<Referred> => referred(caseload.cases);
      const run = await prepareRows(read, flags.out, [path, flags.referrals ?? path]);
      const triager = model.as('triage');
      return run('Predicting', (some, monitor) => referralRows(triager, some, monitor, evidence));
    }
    const run = await preparePerDocument(path, flags, columns);
    let row = 0;
    await run('Predicting', async (read, monitor, format) => {
      const documents = rowNumbers ? read.map((each) => ({ ...each, id: String(++row) })) : read;
      const predictions = await model.predict(documents, monitor, { evidence });
      return predictions.flatMap((own, i) => predictionRows(task, format, own, documents[i]));
    });
  });
}

/** The joined history is in no file, so each stretch names its note and counts from that note's start. */
function quoteInNotes({ notes = [], of }: Referred): Quote {
  const points = of.notes.map(({ text }) => new CodePoints(text));
  return (stretches) =>
    inNotes(stretches, notes).map(({ index, ...own }) => ({
      ...own,
      note: notes[index].id,
      date: notes[index].date,
      text: points[index].slice(own.start, own.end),
    }));
}

function* referred(cases: readonly Case[]): Generator<Referred> {
  for (const each of cases) yield { ...historyOf(each), of: each };
}

async function referralRows(
  model: Model<'triage'>,
  histories: readonly Referred[],
  monitor: Monitor,
  evidence: boolean,
): Promise<Row[]> {
  const asked = histories.filter(({ of }) => of.notes.length > 0);
  const predictions = await model.predict(asked, monitor, { evidence });
  const answers = new Map(asked.map((history, i) => [history, predictions[i]]));
  // It has every key, because a table's first row sets the columns.
  const unanswered = {
    label: null,
    scores: Object.fromEntries(model.summary.labels.map((label) => [label, undefined])),
    review: true,
    unfamiliar: undefined,
    unfamiliarity: undefined,
    plausible: { labels: [], coverage: undefined },
    ...(evidence && { evidence: [], passages: [] }),
  };
  return histories.map((history) => {
    const { referral, notes, bounces } = history.of;
    const prediction = answers.get(history);
    return {
      id: referral.id,
      patient: referral.patient,
      ...unanswered,
      ...(prediction && quoted(prediction, quoteInNotes(history))),
      review: !prediction || needsReview(prediction, bounces),
      notes: notes.length,
      bounces,
    };
  });
}
