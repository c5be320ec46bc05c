/** A model's answer as the Use screen keeps it, lists it and writes it out. */
import type { Document } from '../../data/document.ts';
import type { TableFormat } from '../../data/write.ts';
import { CLASS_TASKS, type ClassTask } from '../../tasks/classify/types.ts';
import type { Row } from '../../tasks/description.ts';
import { descriptionOf, type TaskName } from '../../tasks/descriptions.ts';
import { predictionRows } from '../../tasks/rows.ts';
import type { Prediction } from '../../tasks/types.ts';
import { briefAnswer } from './classify/wording.ts';

export interface Answered<Name extends TaskName = TaskName> {
  readonly task: Name;
  readonly prediction: Prediction<Name>;
}

/** All that a model is given of a note in the list. */
export function asAsked({ text, questions, spans }: Document, index: number): Document {
  const pair = spans?.length === 2 && { spans };
  return { id: String(index), text, ...(questions && { questions }), ...pair };
}

export function isClass(answered?: Answered): answered is Answered<ClassTask> {
  return CLASS_TASKS.some((task) => task === answered?.task);
}

export function isRelations(answered?: Answered): answered is Answered<'relations'> {
  return answered?.task === 'relations';
}

export function gistOf(answered?: Answered, correction?: readonly string[]): string {
  if (!answered) return briefAnswer(undefined, correction);
  const { task, prediction } = answered;
  if (isClass(answered)) return briefAnswer(answered.prediction, correction);
  return descriptionOf(task).gist?.(prediction) ?? 'Answered';
}

/** As `bedside predict` writes them. */
export function rowsOf(
  { task, prediction }: Answered,
  document: Document,
  format: TableFormat,
): Row[] {
  return predictionRows(task, format, { ...prediction, id: document.id }, document);
}
