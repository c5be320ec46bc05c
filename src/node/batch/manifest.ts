/** batch.json, which describes a run. It never changes, and holds no note. */
import { z } from 'zod';
import { TABLE_FORMATS } from '../../data/write-table.ts';
import { UserError } from '../../errors.ts';
import { deviceOptions } from '../../tensor/options.ts';

export const FORMAT_VERSION = 1;

const shared = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  /** Names its queue. */
  id: z.uuid(),
  /** Of the Bedside that submitted it. Another might answer differently. */
  version: z.string(),
  precision: deviceOptions.shape.precision,
  /** Those of the model or the sweep. A file among them is a copy in the run's folder. */
  options: z.record(z.string(), z.unknown()),
  /** How many notes each shard has or, in a sweep, 1 for each trial. */
  sizes: z.array(z.int().min(1)).min(1),
});

const manifestSchema = z.discriminatedUnion('kind', [
  shared.extend({
    kind: z.literal('predict'),
    format: z.enum(TABLE_FORMATS),
    evidence: z.boolean(),
  }),
  shared.extend({ kind: z.literal('sweep') }),
]);

export type Manifest = z.output<typeof manifestSchema>;

/** What a kind of run adds to the rest. */
export type Particulars = Pick<Manifest, 'sizes'> &
  (Pick<Manifest & { kind: 'predict' }, 'kind' | 'format' | 'evidence'> | { kind: 'sweep' });

export function readManifest(json: unknown, place: string): Manifest {
  if (z.object({ formatVersion: z.int().gt(FORMAT_VERSION) }).safeParse(json).success) {
    throw new UserError(`${place} was written by a newer Bedside; update Bedside to open it.`);
  }
  const manifest = manifestSchema.safeParse(json).data;
  if (manifest) return manifest;
  throw damagedError(place);
}

export function damagedError(place: string): UserError {
  return new UserError(`${place} is damaged; submit the run again, to a new folder.`);
}
