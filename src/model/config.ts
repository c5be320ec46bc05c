import { z } from 'zod';
import { UserError } from '../errors.ts';
import { parseJson } from '../json.ts';
import type { Precision } from '../tensor/options.ts';
import {
  ARCHITECTURE_TITLES,
  ARCHITECTURES,
  type Architecture,
  type Projection,
} from './architectures.ts';
import { CONFIG_FILE, type CheckpointSource } from './source.ts';

const size = z.int().positive();
const rate = z.number().min(0).lt(1).default(0.1);

const settingsSchema = z
  .object({
    width: size,
    layers: size,
    heads: size,
    inner: size,
    positions: size,
    firstPosition: z.int().min(0),
    activation: z.literal('gelu').default('gelu'),
    positionType: z.literal('absolute').default('absolute'),
    decoder: z.literal(false).default(false),
    vocabulary: z.int().min(0).default(0),
    epsilon: z.number().positive().default(1e-12),
    dropout: rate,
    attentionDropout: rate,
  })
  .refine(({ width, heads }) => width % heads === 0, { path: ['heads'] })
  .refine(({ positions, firstPosition }) => positions - firstPosition >= 8, { path: ['positions'] })
  // From here on, `positions` counts only those that a sequence can take.
  .transform((settings) => ({
    ...settings,
    positions: settings.positions - settings.firstPosition,
  }));

export type Config = z.output<typeof settingsSchema> & { readonly architecture: Architecture };

const SHARED_KEYS = {
  positions: 'max_position_embeddings',
  firstPosition: 'pad_token_id',
  positionType: 'position_embedding_type',
  decoder: 'is_decoder',
  epsilon: 'layer_norm_eps',
  vocabulary: 'vocab_size',
};

/** Reads the config.json of the checkpoint called `name`. */
export function readConfig(text: string, name: string): Config {
  const json = z.record(z.string(), z.unknown()).safeParse(parseJson(text)).data;
  if (!json) {
    throw new UserError(`The config.json of ${name} is damaged; fetch or copy the model again.`);
  }
  // The oldest checkpoints predate the field, and are all BERT.
  const type = String(json.model_type ?? 'bert');
  const architecture = ARCHITECTURES.get(type);
  if (!architecture) {
    throw new UserError(
      `${name} has the architecture "${type}", which Bedside cannot run; choose a ${ARCHITECTURE_TITLES} model.`,
    );
  }
  const keys: Record<string, string> = { ...SHARED_KEYS, ...architecture.settings };
  const values = Object.entries(keys).map(([setting, key]) => [setting, json[key] ?? undefined]);
  const firstPosition = architecture.countsFromPadding ? Number(json.pad_token_id ?? 1) + 1 : 0;
  const { data, error } = settingsSchema.safeParse({
    ...Object.fromEntries(values),
    firstPosition,
  });
  if (error) {
    const key = keys[String(error.issues[0].path[0])];
    throw new UserError(
      `The config.json of ${name} has a missing or unsupported "${key}"; choose a standard ${architecture.title} model.`,
    );
  }
  return { ...data, architecture };
}

/** What `auto` means for this checkpoint on a CPU. Loading is left to refuse one with no config. */
export async function usualPrecision(source: CheckpointSource): Promise<Precision> {
  const file = await source.open(CONFIG_FILE);
  return file ? readConfig(await file.text(), source.name).architecture.usualPrecision : 'f32';
}

/** A projection's weight is [outputs, inputs]. */
export function projectionShape(
  { width, inner }: Config,
  projection: Projection,
): [number, number] {
  return [projection === 'expand' ? inner : width, projection === 'contract' ? inner : width];
}
