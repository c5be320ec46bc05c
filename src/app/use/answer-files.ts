/** The Use screen's answers as files. */
import { labelsOf } from '../../data/document.ts';
import type { TableFormat } from '../../data/write.ts';
import type { Row } from '../../tasks/description.ts';
import { descriptionOf } from '../../tasks/descriptions.ts';
import { tableBlob, writeNotes } from '../project/write-notes.ts';
import type { JobMonitor, Written } from '../worker/protocol.ts';
import { isClass, rowsOf, type Answered } from './answered.ts';
import type { Entry } from './answers-service.ts';
import { answerRow } from './classify/wording.ts';

type Answers = readonly (readonly [Entry, Answered])[];

interface Layout {
  readonly format: TableFormat;
  readonly withText: boolean;
  readonly withPatients: boolean;
  /** Some answers are the user's marks. */
  readonly withMarks: boolean;
}

function* rowsFor(answers: Answers, { format, withText, withPatients }: Layout): Generator<Row> {
  for (const [{ document, source, correction }, answer] of answers) {
    if (!isClass(answer)) yield* rowsOf(answer, document, format);
    else {
      yield {
        id: document.id,
        ...(withPatients && { patient: document.patient }),
        file: source,
        ...answerRow(answer.prediction, correction && labelsOf(correction)),
        ...(withText && { text: document.text }),
      };
    }
  }
}

/** The user's marks can have roles that the model lacks, and a table's first row sets its columns. */
function withAllColumns(rows: readonly Row[]): Row[] {
  const keys = new Set(rows.flatMap((row) => Object.keys(row)));
  const blank = Object.fromEntries([...keys].map((key) => [key, undefined]));
  return rows.map((row) => ({ ...blank, ...row }));
}

export function answersAsTable(answers: Answers, layout: Layout): Promise<Blob> {
  const rows = rowsFor(answers, layout);
  return tableBlob(layout.withMarks ? withAllColumns([...rows]) : rows, layout.format);
}

/** Each note has what the model marked in it, and no other marks. */
export function answersAsBrat(answers: Answers, monitor: JobMonitor): Promise<Written> {
  return writeNotes(answers, 'brat', monitor, ([{ document }, { task, prediction }]) => ({
    id: document.id,
    text: document.text,
    ...descriptionOf(task).marks?.(prediction),
  }));
}
