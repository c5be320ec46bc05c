/** A reader with a head of Bedside's own. */
import type { Encoder } from '../../model/encoder.ts';
import { agreed } from './agreement.ts';
import { tagLogits, wordStates, type Head } from './head.ts';
import type { ConceptOptions } from './options.ts';
import type { Reader } from './reading.ts';
import { withoutOverlaps } from './spans.ts';
import { likelySpans } from './tags.ts';

/** F1 gains from any span that is right more often than about half the F1 itself. */
const THRESHOLD = 0.4;

export function taggerReader(
  encoder: Encoder,
  head: Head,
  labels: readonly string[],
  { window, threshold = THRESHOLD }: ConceptOptions,
): Reader {
  return {
    encoder,
    window,
    logits: (passages) => tagLogits(head, wordStates(encoder, passages), passages),
    decode: (tags) => likelySpans(tags, labels),
    settle: (note, spans) =>
      withoutOverlaps(
        agreed(note, spans)
          .filter(({ score }) => score >= threshold)
          .sort((a, b) => b.score - a.score),
      ),
  };
}
