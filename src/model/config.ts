import { z } from 'zod';
import { UserError } from '../errors.ts';
import { parseJson } from '../json.ts';
import { ARCHITECTURES, type Architecture, type Projection } from './architectures.ts';

const size = z.int().positive();
const rate = z.number().min(0).lt(1).default(0.1);

const settingsSchema = z
  .object({
    width: size,
    layers: size,
    heads: size,
    inner: size,
    positions: size.min(8),
    activation: z.literal('gelu').default('gelu'),
    positionType: z.literal('absolute').default('absolute'),
    decoder: z.literal(false).default(false),
    vocabulary: z.int().min(0).default(0),
    epsilon: z.number().positive().default(1e-12),
    dropout: rate,
    attentionDropout: rate,
  })
  .refine(({ width, heads }) => width % heads === 0, { path: ['heads'] });

export type Config = z.output<typeof settingsSchema> & { readonly architecture: Architecture };

const SHARED_KEYS = {
  positions: 'max_position_embeddings',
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
      `${name} has the architecture "${type}", which Bedside cannot run; choose a BERT or DistilBERT model.`,
    );
  }
  const keys: Record<string, string> = { ...SHARED_KEYS, ...architecture.settings };
  const values = Object.entries(keys).map(([setting, key]) => [setting, json[key] ?? undefined]);
  const { data, error } = settingsSchema.safeParse(Object.fromEntries(values));
  if (error) {
    const key = keys[String(error.issues[0].path[0])];
    throw new UserError(
      `The config.json of ${name} has a missing or unsupported "${key}"; choose a standard BERT or DistilBERT model.`,
    );
  }
  return { ...data, architecture };
}

/** A projection's weight is [outputs, inputs]. */
export function projectionShape(
  { width, inner }: Config,
  projection: Projection,
): [number, number] {
  return [projection === 'expand' ? inner : width, projection === 'contract' ? inner : width];
}
