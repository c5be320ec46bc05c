import type { Document } from '../../data/document.ts';
import type { Answer } from '../answers.ts';

export function notesOf(fields: readonly Partial<Document>[]) {
  return fields.map((own, i) => ({ id: String(i), text: 'A note', test: false, ...own }));
}

export function readingsOf(rows: readonly number[][]) {
  return rows.map((probabilities, i) => ({ id: String(i), probabilities }));
}

/** One answer for each of `rights`, each of a patient of its own unless `patientOf` says otherwise. */
export function answersOf(rights: readonly boolean[], patientOf = (i: number) => i): Answer[] {
  return rights.map((right, position) => ({
    position,
    patient: patientOf(position),
    right,
    truth: ['a'],
    given: [right ? 'a' : 'b'],
    probabilities: right ? [0.9, 0.1] : [0.1, 0.9],
    sure: 0.9,
    doubtful: false,
  }));
}

export const rightOf = (right: number, n: number) => Array.from({ length: n }, (_, i) => i < right);
