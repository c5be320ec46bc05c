import { z } from 'zod';
import { UserError } from '../errors.ts';
import { parseJson } from '../json.ts';
import { ARCHITECTURE_TITLES, ARCHITECTURES } from './architectures.ts';
import type { Architecture, Biases, Settings } from './architectures/description.ts';
import { only, type ReadSetting } from './architectures/settings.ts';
import { CONFIG_FILE, type CheckpointSource } from './source.ts';

export interface Config extends Settings {
  readonly architecture: Architecture;
  /** Its `model_type`. */
  readonly type: string;
  /** The whole of config.json. */
  readonly json: Readonly<Record<string, unknown>>;
  /** 0 if config.json does not say. */
  readonly vocabulary: number;
  readonly firstPosition: number;
  readonly biases: Biases;
  readonly headSize: number;
  readonly keyHeads: number;
  /** That of one token's keys, over all their heads. Its values take as much again. */
  readonly keyWidth: number;
  readonly wordWidth: number;
}

export async function readConfigOf(source: CheckpointSource): Promise<Config> {
  const { name } = source;
  const settings = await source.open(CONFIG_FILE);
  if (!settings) throw new UserError(`${name} has no ${CONFIG_FILE}; choose a model that has one.`);
  return readConfig(await settings.text(), name);
}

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
  const read = settingReader({ json, architecture }, name);
  read('is_causal', only(architecture.causal ?? false));
  const settings = architecture.settings(read);
  const { width, heads, firstPosition = 0, wordWidth = width } = settings;
  const { headSize = width / heads, keyHeads = heads } = settings;
  return {
    ...settings,
    architecture,
    type,
    json,
    vocabulary: read('vocab_size', z.int().min(0).default(0)),
    firstPosition,
    biases: settings.biases ?? { attention: true, feedForward: true, norms: true },
    headSize,
    keyHeads,
    keyWidth: keyHeads * headSize,
    wordWidth,
  };
}

export function settingReader(
  { json, architecture }: Pick<Config, 'json' | 'architecture'>,
  name: string,
): ReadSetting {
  return (key, schema) => {
    // Null means that a key is not set, unless the schema has another use for it.
    let result = schema.safeParse(json[key]);
    if (!result.success && json[key] === null) result = schema.safeParse(undefined);
    if (result.success) return result.data;
    const [issue] = result.error.issues;
    const problem =
      issue.code === 'custom' && issue.params?.asked
        ? `asks for ${issue.params.asked}, which Bedside cannot run`
        : `has a missing or unsupported "${key}"`;
    throw new UserError(
      `The config.json of ${name} ${problem}; choose a standard ${architecture.title} model.`,
    );
  };
}
