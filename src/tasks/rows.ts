/** A prediction as it is written out. Safe to import without TensorFlow.js. */
import type { Document } from '../data/document.ts';
import type { TableFormat } from '../data/write-table.ts';
import type { Row } from './description.ts';
import { descriptionOf, type TaskName } from './descriptions.ts';
import type { Prediction } from './types.ts';

export function predictionRows<Name extends TaskName>(
  task: Name,
  format: TableFormat,
  prediction: Prediction<Name>,
  document: Document,
): Row[] {
  const description = descriptionOf(task);
  if (format !== 'jsonl' && description.rows) return description.rows(prediction);
  return (
    description.records?.(prediction, document) ?? [Object.fromEntries(Object.entries(prediction))]
  );
}
