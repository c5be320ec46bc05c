/** From documents to the rows that `predict`, `batch` and `serve` all give. */
import { CodePoints } from '../data/annotations/offsets.ts';
import { splitNotes, type History } from '../data/history.ts';
import type { TableFormat } from '../data/write-table.ts';
import { inNotes, needsReview } from '../referrals/answers.ts';
import { historyOf, type Case } from '../referrals/caseload.ts';
import { quoted } from '../tasks/classify/description.ts';
import type { ClassPrediction } from '../tasks/classify/types.ts';
import type { Row } from '../tasks/description.ts';
import type { Model } from '../tasks/engine.ts';
import { predictionRows } from '../tasks/rows.ts';
import type { Monitor } from '../tasks/types.ts';

/** A note, a history or a referral. It is plain data. */
export interface Subject extends History {
  readonly referral?: Pick<Case, 'bounces'> & { readonly patient?: string };
}

export interface Wanted {
  readonly format: TableFormat;
  readonly evidence: boolean;
}

export function subjectOf(each: Case): Subject {
  return {
    ...historyOf(each),
    referral: { patient: each.referral.patient, bounces: each.bounces },
  };
}

/** Each subject's rows, in order. */
export async function answer(
  model: Model,
  subjects: readonly Subject[],
  { format, evidence }: Wanted,
  monitor?: Monitor,
): Promise<Row[][]> {
  const { task, labels } = model.summary;
  const asked = subjects.filter(({ notes }) => notes?.length !== 0);
  const predictions = await model.predict(asked, monitor, { evidence });
  const answers = new Map(asked.map((subject, i) => [subject, predictions[i]]));
  return subjects.map((subject) => {
    const prediction = answers.get(subject);
    if (prediction && !subject.notes) return predictionRows(task, format, prediction, subject);
    // Only triage is given histories.
    return [historyRow(subject, prediction as ClassPrediction | undefined, labels, evidence)];
  });
}

function historyRow(
  history: Subject,
  prediction: ClassPrediction | undefined,
  labels: readonly string[],
  evidence: boolean,
): Row {
  const { id, referral, notes = [] } = history;
  const answered = prediction && quotedInNotes(prediction, history);
  if (!referral) return { ...answered };
  const { patient, bounces } = referral;
  // It has every key, because a table's first row sets the columns.
  const unanswered = {
    label: null,
    scores: Object.fromEntries(labels.map((label) => [label, undefined])),
    review: true,
    unfamiliar: undefined,
    unfamiliarity: undefined,
    plausible: { labels: [], coverage: undefined },
    ...(evidence && { evidence: [], passages: [] }),
  };
  return {
    id,
    patient,
    ...unanswered,
    ...answered,
    review: !prediction || needsReview(prediction, bounces),
    notes: notes.length,
    bounces,
  };
}

/** The joined history is in no file, so each stretch names its note and counts from that note's start. */
function quotedInNotes(prediction: ClassPrediction, history: History): Row {
  const notes = splitNotes(history);
  const points = notes.map(({ text }) => new CodePoints(text));
  return quoted(prediction, (stretches) =>
    inNotes(stretches, notes).map(({ index, ...own }) => ({
      ...own,
      note: notes[index].id,
      date: notes[index].date,
      text: points[index].slice(own.start, own.end),
    })),
  );
}
