/** What a pair classifier is made of, and the same as the files of a saved model. */
import { z } from 'zod';
import { jsonBytes } from '../../../json.ts';
import { longestWindow, type Encoder } from '../../../model/encoder.ts';
import { writeSafetensors } from '../../../model/safetensors.ts';
import { HEAD_FILE } from '../../archive.ts';
import { buildTensors, storedHead, type HeadValues } from '../../concepts/head.ts';
import { damagedError, readJsonFile } from '../../manifest.ts';
import { readSavedTensors } from '../../saved-tensors.ts';
import type { ModelFiles } from '../../types.ts';
import type { RelationOptions } from '../options.ts';
import { linkLabels, type Schema } from '../schema.ts';
import { CueModel, Cues } from './cue-model.ts';
import type { Lexical } from './lexical.ts';
import { PAIRS_FILE } from './marked.ts';
import { headShapes, type Head, type Network } from './network.ts';
import type { Verdict } from './verdict.ts';

export interface Parts {
  readonly lexical: Lexical;
  /** Absent for the baseline method. */
  readonly network?: Network;
  /** Over the lexical model and then any network, and over the lexical model alone. */
  readonly verdicts: Readonly<Record<'model' | 'baseline', Verdict>>;
}

const verdict = z.object({
  weights: z.array(z.number()),
  offsets: z.array(z.number()),
  threshold: z.number(),
});
const pairsFile = z.object({
  version: z.literal(1),
  showsMentions: z.boolean(),
  verdicts: z.object({ model: verdict, baseline: verdict }),
  cues: z.object({ spotter: z.array(z.string()), model: z.array(z.string()) }),
});

export function countClasses(schema: Schema): number {
  return 1 + linkLabels(schema).length;
}

export function openNetwork(
  encoder: Encoder,
  { schema, lexical }: { schema: Schema; lexical: Lexical },
  options: RelationOptions,
  values: HeadValues,
): Network {
  const { config, tokenizer } = encoder.checkpoint;
  const window = Math.min(options.window, longestWindow(encoder));
  // The spotter gives no type, so its mentions take one from the commonest link.
  const standIn = lexical.showsMentions ? undefined : schema.links[0].from;
  const head = buildTensors(headShapes(config.width, countClasses(schema)), values) as Head;
  return { encoder, markup: { tokenizer, window, standIn }, head };
}

export async function saveParts({ lexical, network, verdicts }: Parts): Promise<ModelFiles> {
  const { spotter, model, showsMentions } = lexical;
  const cues = { spotter: spotter.cues.list, model: model.cues.list };
  return {
    [PAIRS_FILE]: jsonBytes({ version: 1, showsMentions, verdicts, cues }),
    [HEAD_FILE]: writeSafetensors({
      'cues.spotter': spotter.stored,
      'cues.model': model.stored,
      ...(network && (await storedHead(network.head))),
    }),
  };
}

export async function restoreParts(
  files: ModelFiles,
  schema: Schema,
  options: RelationOptions,
  encoder: Encoder | undefined,
): Promise<Parts> {
  const classes = countClasses(schema);
  const own = pairsFile.safeParse(readJsonFile(files, PAIRS_FILE)).data;
  const fits = ({ weights, offsets }: Verdict, models: number): boolean =>
    weights.length === models && offsets.length === classes;
  if (!own || !fits(own.verdicts.model, encoder ? 2 : 1) || !fits(own.verdicts.baseline, 1)) {
    throw damagedError(PAIRS_FILE);
  }
  const { take } = await readSavedTensors(files, HEAD_FILE);
  const cueModel = (name: keyof typeof own.cues, outputs: number): CueModel => {
    const list = own.cues[name];
    return new CueModel(new Cues(list), outputs, take(`cues.${name}`, [list.length + 1, outputs]));
  };
  const { showsMentions, verdicts } = own;
  const [spotter, model] = [cueModel('spotter', 2), cueModel('model', classes)];
  const lexical = { spotter, model, showsMentions };
  const network = encoder && openNetwork(encoder, { schema, lexical }, options, take);
  return { lexical, network, verdicts };
}
