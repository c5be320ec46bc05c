/** A triage model's parts as the files of a saved model, and back. */
import type { Encoder } from '../../model/encoder.ts';
import type { StoredTensors } from '../../model/safetensors.ts';
import type { Blend } from '../classify/blend.ts';
import type { Familiarity } from '../classify/familiarity.ts';
import { restoreShared, saveShared, stored } from '../classify/shared-parts.ts';
import type { Saved } from '../task.ts';
import type { ModelFiles } from '../types.ts';
import { headShapes, mapWeights } from './attention.ts';
import { windowOf, type TriageOptions } from './options.ts';
import { Reader, type Attention } from './reader.ts';
import { strategyFor } from './strategies.ts';

export interface Parts {
  readonly labels: readonly string[];
  readonly reader: Reader;
  readonly blend: Blend;
  readonly familiarity?: Familiarity;
  /** Calibrates a history's logits. */
  readonly multiplier: number;
  /** The least probability of a plausible label, for the stated `coverage`. */
  readonly floor: number;
  readonly coverage: number;
}

export function saveParts(parts: Parts): ModelFiles {
  const { labels, reader, blend, familiarity, multiplier, floor } = parts;
  const own: StoredTensors = { calibration: stored([multiplier, floor]) };
  if (reader.attention) {
    const { encoder, head, priors } = reader.attention;
    const shapes = headShapes(labels.length, encoder.checkpoint.config.width);
    mapWeights((name) => (own[`attention.${name}`] = stored(head[name], shapes[name])));
    own['attention.scale'] = stored([head.scale]);
    own['attention.priors'] = stored(priors);
  }
  return saveShared({ baseline: reader.baseline, blend, familiarity }, own);
}

export async function restoreParts(
  files: ModelFiles,
  model: Saved,
  options: TriageOptions,
  encoder: Encoder | undefined,
): Promise<Parts> {
  const { labels } = model;
  const { baseline, blend, familiarity, saved } = await restoreShared(files, model, encoder);
  const [multiplier, floor] = saved.take('calibration', [2]);
  let attention: Attention | undefined;
  if (encoder) {
    const shapes = headShapes(labels.length, encoder.checkpoint.config.width);
    const weights = mapWeights((name) => saved.take(`attention.${name}`, shapes[name]));
    attention = {
      encoder,
      window: windowOf(options),
      head: { ...weights, scale: saved.take('attention.scale', [1])[0] },
      priors: saved.take('attention.priors', [baseline.terms.list.length]),
    };
  }
  const strategy = strategyFor(options, encoder?.checkpoint.tokenizer);
  const reader = new Reader(strategy, baseline, attention);
  return { labels, reader, blend, familiarity, multiplier, floor, coverage: options.coverage };
}
