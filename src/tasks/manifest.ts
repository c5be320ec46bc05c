/** bedside.json, the description of a saved model. Safe to import without TensorFlow.js. */
import { z } from 'zod';
import { UserError } from '../errors.ts';
import { parseJson } from '../json.ts';
import type { CheckpointSource } from '../model/source.ts';
import { MANIFEST_FILE } from './archive.ts';
import { descriptionOf, isTaskName, type TaskName } from './descriptions.ts';
import { reportSchema } from './report-schema.ts';
import type { ModelFiles, ModelSummary } from './types.ts';

export const FORMAT_VERSION = 2;

export interface Manifest<Name extends TaskName = TaskName> extends ModelSummary<Name> {
  readonly formatVersion: number;
  readonly seed: number;
  /** The model's signature for a fixed, fictional text, which loading must reproduce. */
  readonly check: { readonly text: string; readonly answer: readonly number[] };
}

const headerSchema = z.object({ formatVersion: z.int().min(1), task: z.string() });
const bodySchema = z.object({
  labels: z.array(z.string()),
  multiLabel: z.boolean().default(false),
  options: z.record(z.string(), z.unknown()),
  seed: z.int().min(0),
  bases: z.array(
    z.object({
      name: z.string(),
      hash: z.string(),
      precision: z.enum(['f32', 'int8']),
      rounded: z.boolean().optional(),
    }),
  ),
  columns: z.record(z.string(), z.string()),
  check: z.object({ text: z.string(), answer: z.array(z.number()) }),
});

export function readManifest(files: ModelFiles): Manifest {
  const json = readJsonFile(files, MANIFEST_FILE);
  const header = headerSchema.safeParse(json).data;
  if (!header) throw damagedError(MANIFEST_FILE);
  const { formatVersion, task } = header;
  if (formatVersion > FORMAT_VERSION || !isTaskName(task)) {
    throw new UserError('This model was saved by a newer Bedside; update Bedside to open it.');
  }
  const description = descriptionOf(task);
  const report = reportSchema(description.scores);
  const body = bodySchema.extend({ report }).safeParse(json).data;
  const options = description.options.safeParse(body?.options).data;
  if (!body || !options || (description.labelColumn && body.labels.length < 2)) {
    throw damagedError(MANIFEST_FILE);
  }
  return { formatVersion, task, ...body, options };
}

/** Refuses weights other than those that a model was trained on. */
export async function checkBase(
  { hash }: Manifest['bases'][number],
  source: CheckpointSource,
): Promise<void> {
  if ((await source.hash()) === hash) return;
  throw new UserError(
    `The weights of ${source.name} are not those that this model was trained on; use the original base model, whose SHA-256 starts ${hash.slice(0, 12)}.`,
  );
}

export function requiredFile(files: ModelFiles, name: string): Uint8Array<ArrayBuffer> {
  if (name in files) return files[name] as Uint8Array<ArrayBuffer>;
  throw new UserError(`The model has no ${name}; copy all of its files again.`);
}

export function readJsonFile(files: ModelFiles, name: string): unknown {
  return parseJson(new TextDecoder().decode(requiredFile(files, name)));
}

export function damagedError(name: string): UserError {
  return new UserError(`The model's ${name} is damaged; copy the model again, or retrain it.`);
}
