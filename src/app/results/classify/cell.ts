import type { Answer } from '../../../review/answers.ts';

/** The test notes that a count stands for. */
export interface Cell {
  readonly title: string;
  readonly covers: (answer: Answer) => boolean;
}
