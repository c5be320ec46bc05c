/** A reader with a head of Bedside's own. */
import * as tf from '@tensorflow/tfjs';
import type { Encoder } from '../../model/encoder.ts';
import { writeSafetensors } from '../../model/safetensors.ts';
import { HEAD_FILE } from '../archive.ts';
import type { ModelFiles } from '../types.ts';
import { agreed } from './agreement.ts';
import {
  buildHead,
  storedHead,
  tagLogits,
  wordStates,
  type Head,
  type HeadValues,
} from './head.ts';
import type { Hints } from './hints.ts';
import type { ConceptOptions } from './options.ts';
import type { Reader } from './reading.ts';
import { withoutOverlaps } from './spans.ts';
import { countTags, likelySpans } from './tags.ts';

/** F1 gains from any span that is right more often than about half the F1 itself. */
const THRESHOLD = 0.4;

export interface Tagger {
  readonly labels: readonly string[];
  readonly reader: Reader;
  readonly head: Head;
  save(): Promise<ModelFiles>;
  dispose(): void;
}

export function openTagger(
  { encoder, labels, hints }: { encoder: Encoder; labels: readonly string[]; hints: Hints },
  { window, threshold = THRESHOLD }: ConceptOptions,
  values: HeadValues,
): Tagger {
  const { width } = encoder.checkpoint.config;
  const head = buildHead({ width, hints: hints.size, tags: countTags(labels) }, values);
  const reader: Reader = {
    encoder,
    window,
    hints,
    logits: (passages) => tagLogits(head, wordStates(encoder, passages), passages),
    decode: (tags) => likelySpans(tags, labels),
    settle: (note, spans) =>
      withoutOverlaps(
        agreed(note, spans)
          .filter(({ score }) => score >= threshold)
          .sort((a, b) => b.score - a.score),
      ),
  };
  return {
    labels,
    reader,
    head,
    save: async () => ({ [HEAD_FILE]: writeSafetensors(await storedHead(head)), ...hints.save() }),
    dispose: () => tf.dispose(Object.values(head)),
  };
}
