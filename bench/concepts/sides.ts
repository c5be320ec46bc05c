/** Each side trains on a case, and gives its spans for the test notes. */
import type { Document } from '../../src/data/document.ts';
import { openEngine } from '../../src/node/engine.ts';
import { Dictionary } from '../../src/tasks/concepts/dictionary.ts';
import { conceptOptions } from '../../src/tasks/concepts/options.ts';
import { planConcepts } from '../../src/tasks/concepts/plan.ts';
import { renamed } from '../../src/tasks/concepts/spans.ts';
import type { LabelledRange } from '../../src/train/span-scores.ts';
import { checkpointFolder, MINILM } from '../harness/models.ts';
import { startPython } from '../harness/python.ts';
import type { Context } from '../harness/row.ts';
import type { Case } from './cases.ts';

export interface Result {
  readonly predicted: readonly (readonly LabelledRange[])[];
}

type Side = (
  own: Case,
  notes: Record<'train' | 'test', readonly Document[]>,
  context: Context,
) => Promise<Result>;

const TAGGING = { file: 'tagging.py', packages: ['transformers', 'peft'] };
const LORA = { seed: 0, rank: 16, alpha: 32, rate: 2e-3 };

function bedside(method: string): Side {
  return async ({ options }, { train, test }, { threads }) => {
    const engine = await openEngine({ device: 'cpu', threads });
    try {
      const { files } = await engine.train('concepts', train, { ...options, method });

      const found = await (await engine.load(files)).as('concepts').predict(test);
      return { predicted: found.map(({ spans }) => spans) };
    } finally {
      engine.close();
    }
  };
}

/** It gets the same notes with shots, and otherwise also those that Bedside holds out. */
const peft: Side = async ({ options, peer }, { train, test }, context) => {
  const drawn = new Set(
    planConcepts(train, conceptOptions.parse(options)).train.map(({ id }) => id),
  );
  const notes = train
    .filter(({ id }) => options.shots === undefined || drawn.has(id))
    .map(({ text, spans = [] }) => ({ text, spans: renamed(spans, options) }));
  const python = await startPython<{ lora(...args: unknown[]): Result }>(context, TAGGING);
  const texts = test.map(({ text }) => text);
  return python.lora(await checkpointFolder(MINILM), notes, texts, { ...LORA, ...peer });
};

const dictionary: Side = async ({ options }, { train, test }) => {
  const plan = planConcepts(train, conceptOptions.parse(options));
  const { whole } = await Dictionary.fit(plan.train, () => Promise.resolve());
  return { predicted: test.map(({ text }) => whole.find(text)) };
};

export const SIDES: Record<string, Side> = {
  lora: bedside('lora'),
  peft,
  head: bedside('head'),
  dictionary,
};
