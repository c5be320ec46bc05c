/** What the parts of the benchmark share. */
import { join } from 'node:path';
import type { Document } from '../../src/data/document.ts';
import { openDataFile } from '../../src/node/data-file.ts';
import type { Engine, Model } from '../../src/tasks/engine.ts';
import type { FeaturesScores } from '../../src/tasks/features/types.ts';
import type { Context } from '../harness/row.ts';

export interface Study extends Context {
  readonly engine: Engine;
  /** How many reports are timed. */
  readonly reports: number;
  record(result: Record<string, unknown>): void;
}

export const BREAST = { pack: 'breast', feature: { er: 'label', pr: 'pr', her2: 'her2' } };

/** Every column of labels stays in the metadata. */
export async function readReports({ data }: Study, file: string): Promise<Document[]> {
  const opened = await openDataFile(join(data, file), { label: '' });
  const documents: Document[] = [];
  for await (const document of opened.documents()) documents.push(document);
  return documents;
}

/** Trains, and lends the model out. */
export async function withModel<Result>(
  { engine }: Study,
  documents: readonly Document[],
  options: Record<string, unknown>,
  use: (model: Model<'features'>) => Promise<Result>,
  changes?: Record<string, unknown>,
): Promise<Result> {
  const { files } = await engine.train('features', documents, options);
  const model = (await engine.load(files, undefined, changes)).as('features');
  return use(model).finally(() => model.dispose());
}

export function brief({ features }: FeaturesScores): Record<string, string> {
  const lines = Object.entries(features).map(([name, { accuracy, n, named, namedRight }]) => {
    const [value, low, high] = [accuracy.value, accuracy.low, accuracy.high].map((own) =>
      own.toFixed(3),
    );
    return [name, `${value} (${low} to ${high}) of ${n}; ${namedRight} of ${named} named`] as const;
  });
  return Object.fromEntries(lines);
}
