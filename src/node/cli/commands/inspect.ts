import { countAnnotations, type AnnotationCounts } from '../../../data/annotations/types.ts';
import { labelsOf } from '../../../data/document.ts';
import type { DataSet } from '../../../data/read.ts';
import { describeSkipped } from '../../../data/skipped.ts';
import { count } from '../../../count.ts';
import { sum } from '../../../numbers.ts';
import type { ReadCaseload } from '../../../referrals/open.ts';
import { openDataFile } from '../../data-file.ts';
import type { Flags } from '../flags.ts';
import { givenColumns } from '../options.ts';
import { sayWarnings } from '../read.ts';
import { describeCaseload, givenCaseload } from '../referrals.ts';
import { print } from '../terminal.ts';
import { plain, table } from '../words.ts';

const LABELS_SHOWN = 50;

interface Tally {
  documents: number;
  unlabelled: number;
  /** Notes with an empty list of labels. */
  noLabelApplies: number;
  /** The commonest first. */
  labels: [label: string, count: number][];
  annotations: AnnotationCounts;
}

export async function inspect(path: string, flags: Flags): Promise<void> {
  const caseload = await givenCaseload('triage', path, flags, {});
  if (caseload) return print(describeReferrals(caseload, flags));
  const data = await openDataFile(path, givenColumns(flags), { everything: true });
  const tally = await countAll(data);
  if (!flags.json) {
    sayWarnings(data);
    return print(describe(path, data, tally));
  }
  const { format, columns, skipped } = data;
  const { documents, unlabelled, annotations } = tally;
  const labels = Object.fromEntries(tally.labels);
  const warnings = [...data.warnings, ...describeSkipped(skipped)];
  print(
    JSON.stringify({
      format,
      documents,
      labels,
      unlabelled,
      ...(tally.noLabelApplies > 0 && { noLabelApplies: tally.noLabelApplies }),
      ...annotations,
      columns,
      warnings,
      skipped,
    }),
  );
}

function describeReferrals({ cases, columns, summary }: ReadCaseload, flags: Flags): string {
  if (!flags.json) {
    return `Columns\n${table(Object.entries(columns) as string[][])}\n\n${describeCaseload(summary)}`;
  }
  const listed = cases.map(({ referral, outcome, notes, bounces }) => {
    const { id, patient, team, referred, discharged } = referral;
    return {
      id,
      patient,
      team,
      referred,
      discharged,
      outcome,
      notes: notes.map(({ id }) => id),
      bounces,
    };
  });
  return JSON.stringify({ columns, ...summary, cases: listed });
}

async function countAll(data: DataSet): Promise<Tally> {
  const labels = new Map<string, number>();
  const annotations = countAnnotations({});
  let documents = 0;
  let unlabelled = 0;
  let noLabelApplies = 0;
  for await (const document of data.documents()) {
    documents++;
    const own = labelsOf(document);
    if (!own) unlabelled++;
    else if (own.length === 0) noLabelApplies++;
    for (const label of own ?? []) labels.set(label, (labels.get(label) ?? 0) + 1);
    for (const [kind, number] of Object.entries(countAnnotations(document))) {
      annotations[kind as keyof AnnotationCounts] += number as number;
    }
  }
  return {
    documents,
    unlabelled,
    noLabelApplies,
    labels: [...labels].sort((a, b) => b[1] - a[1]),
    annotations,
  };
}

function describe(path: string, { format, columns }: DataSet, tally: Tally): string {
  const { documents, unlabelled, labels, annotations } = tally;
  const counted = (rows: [string, number][]): string[][] =>
    rows.filter(([, n]) => n > 0).map(([name, n]) => [name, n.toLocaleString('en')]);
  const rarer = labels.slice(LABELS_SHOWN);
  const labelRows = counted([
    ...labels.slice(0, LABELS_SHOWN),
    [`(${count(rarer.length, 'other label')})`, sum(rarer, ([, n]) => n)],
    ['(no label applies)', tally.noLabelApplies],
    ['(unlabelled)', labels.length > 0 ? unlabelled : 0],
  ]);
  const { labelSeparator, ...roles } = columns;
  const sections = Object.entries({
    Columns: [
      ...(Object.entries(roles) as string[][]),
      ...(labelSeparator ? [['label separator', JSON.stringify(labelSeparator)]] : []),
    ],
    Labels: labelRows,
    Annotations: counted(Object.entries(annotations) as [string, number][]),
  });
  return [
    `${plain(path)}: ${count(documents, 'document')}, read as ${format}`,
    ...sections
      .filter(([, rows]) => rows.length > 0)
      .map(([title, rows]) => `${title}\n${table(rows)}`),
  ].join('\n\n');
}
