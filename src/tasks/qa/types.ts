import type { Range } from '../../data/annotations/types.ts';
import type { Interval } from '../../train/metrics.ts';
import type { TaskTypes } from '../description.ts';
import type { Answer } from './decode.ts';
import type { Match } from './match.ts';
import type { QaOptions } from './options.ts';

export type { Answer };

/** A question as it is put to a note. */
export interface Asked {
  /** The question's own, where it came with the note. */
  readonly id?: string;
  /** The type of span that it asks for, if it does. */
  readonly label?: string;
  readonly question: string;
}

export interface Reply extends Asked {
  readonly answer: Answer | null;
}

export interface QaPrediction {
  readonly id: string;
  /** One for each question, in order. */
  readonly answers: readonly Reply[];
}

export interface MarkedReply extends Reply, Match {
  /** Each is a right answer. With none, "no answer" is right. */
  readonly right: readonly Range[];
}

export interface QaReading {
  readonly id: string;
  readonly answers: readonly MarkedReply[];
}

/** Means over `n` questions. */
export interface Figures extends Match {
  readonly n: number;
  readonly intervals: { readonly exactMatch: Interval; readonly f1: Interval };
}

export interface AnswerScores extends Figures {
  readonly documents: number;
  /** Where there are questions of both kinds. */
  readonly answerable?: Figures;
  readonly unanswerable?: Figures;
  /** By type of span, where questions came from spans. */
  readonly perLabel?: Record<string, Figures>;
}

export interface QaScores {
  readonly model: AnswerScores;
  readonly baseline: AnswerScores;
}

export interface QaTypes extends TaskTypes {
  readonly options: QaOptions;
  readonly prediction: QaPrediction;
  readonly scores: QaScores;
  readonly evaluation: AnswerScores & Pick<QaScores, 'baseline'>;
  readonly reading: QaReading;
  readonly findings: object;
}
