/** The data sets and settings of the table in docs/concepts.md. */
import type { Naming } from '../../src/tasks/concepts/spans.ts';

export interface Case {
  readonly title: string;
  /** Within the folder of data sets. */
  readonly train: string;
  readonly test: string;
  readonly options: Naming & { readonly shots?: number };
  /** As many passes as Bedside takes, or nearly as many tokens. */
  readonly peer: { readonly epochs: number; readonly batch: number };
}

const BC5CDR = { train: 'bc5cdr/train.pubtator', test: 'bc5cdr/test.pubtator' };

export const MACCROBAT_TYPES = {
  labelMap: {
    Sign_symptom: 'problem',
    Disease_disorder: 'problem',
    Medication: 'treatment',
    Therapeutic_procedure: 'treatment',
    Diagnostic_procedure: 'test',
  },
  labels: ['problem', 'treatment', 'test'],
};

export const CASES: Record<string, Case> = {
  bc5cdr: { title: 'BC5CDR', ...BC5CDR, options: {}, peer: { epochs: 5, batch: 16 } },
  'bc5cdr-20': {
    title: 'BC5CDR, 20 abstracts',
    ...BC5CDR,
    options: { shots: 20 },
    peer: { epochs: 14, batch: 8 },
  },
  maccrobat: {
    title: 'MACCROBAT, 3 types',
    train: 'maccrobat/train',
    test: 'maccrobat/test',
    options: MACCROBAT_TYPES,
    peer: { epochs: 5, batch: 16 },
  },
};
