/** Rotary positions, as config.json describes them in either of its spellings. */
import { z } from 'zod';
import { named, only, positive, type ReadSetting } from './settings.ts';

/** Dynamic scaling starts only past the last position, which no sequence reaches. */
const KINDS = ['default', 'dynamic', 'linear', 'llama3'] as const;

const shared = { rope_theta: positive.optional(), partial_rotary_factor: only(1) };

/** Older files call the kind `type`. */
export const rope = z
  .record(z.string(), z.unknown())
  .transform((json): { kind: unknown } => ({
    ...json,
    kind: json.rope_type ?? json.type ?? 'default',
  }))
  .pipe(z.looseObject({ kind: named(KINDS, 'rope scaling') }))
  .pipe(
    z.discriminatedUnion('kind', [
      z.object({ kind: z.literal(['default', 'dynamic']), ...shared }),
      z.object({ kind: z.literal('linear'), factor: positive, ...shared }),
      z
        .object({
          kind: z.literal('llama3'),
          factor: positive,
          low_freq_factor: positive,
          high_freq_factor: positive,
          original_max_position_embeddings: positive,
          ...shared,
        })
        .refine((json) => json.high_freq_factor > json.low_freq_factor),
    ]),
  );

export type Rope = z.output<typeof rope>;

/** What older files have in place of `rope_parameters`. Where a file has both, this one counts. */
export function olderRope(read: ReadSetting): Rope | undefined {
  read('partial_rotary_factor', only(1));
  return read('rope_scaling', rope.optional());
}

/** The radians that each pair of a head's values turns by, from one position to the next. */
export function frequencies(headSize: number, theta: number, scaling?: Rope): Float32Array {
  return Float32Array.from({ length: headSize / 2 }, (_, pair) => {
    const frequency = (scaling?.rope_theta ?? theta) ** ((-2 * pair) / headSize);
    if (scaling?.kind === 'linear') return frequency / scaling.factor;
    if (scaling?.kind !== 'llama3') return frequency;
    // Those that turn often within the original context stay, and the slow ones are slowed further.
    const { factor, low_freq_factor: low, high_freq_factor: high } = scaling;
    const turns = (scaling.original_max_position_embeddings * frequency) / (2 * Math.PI);
    const kept = Math.min(1, Math.max(0, (turns - low) / (high - low)));
    return frequency * (kept + (1 - kept) / factor);
  });
}
