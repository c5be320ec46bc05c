/** A model for each task, on its default base. Each is trained until it finds a usual amount, and is kept between runs. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { TaskName } from '../../src/tasks/descriptions.ts';
import { CACHE } from '../harness/paths.ts';
import { say } from '../harness/row.ts';
import { deploy } from './scripts.ts';

export interface Trained {
  readonly task: TaskName;
  readonly zip: string;
  /** The app gives concepts the starter lexicon's codes, so the other interfaces are asked to. */
  readonly lexicon: readonly string[];
}

const LABEL_MAP =
  'Sign_symptom=problem,Disease_disorder=problem,Diagnostic_procedure=test,Medication=treatment,Therapeutic_procedure=treatment';

interface Recipe {
  readonly notes?: string;
  readonly flags: Record<string, string | number>;
}

const LABELLED: Recipe = {
  notes: 'mtsamples/train.csv',
  flags: { shots: 3, epochs: 1, holdout: 0 },
};

/** For the tasks that do not learn from a label for each note. */
const RECIPES: Partial<Record<TaskName, Recipe>> = {
  concepts: {
    notes: 'maccrobat/train',
    flags: {
      shots: 20,
      epochs: 4,
      holdout: 0,
      'label-map': LABEL_MAP,
      labels: 'problem,treatment,test',
    },
  },
  relations: { notes: 'sdoh-social-history/train', flags: { shots: 100, epochs: 6, holdout: 0 } },
  qa: { flags: { shots: 0, question: 'What drug does the patient take?' } },
  features: { flags: { pack: 'tnm' } },
};

export async function trained(task: TaskName, data: string): Promise<Trained> {
  const zip = join(CACHE, `interfaces-${task}.zip`);
  if (!existsSync(zip)) {
    say(`Training a ${task} model`);
    const { notes, flags } = RECIPES[task] ?? LABELLED;
    const options = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    await deploy.start(
      'train',
      task,
      ...(notes ? [join(data, notes)] : []),
      '--out',
      zip,
      ...options,
    ).ended;
  }
  return { task, zip, lexicon: task === 'concepts' ? ['starter'] : [] };
}
