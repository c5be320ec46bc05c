/** Sets a run up to read notes as its method does. */
import type { Encoder } from '../../model/encoder.ts';
import { cutWindows } from '../../model/embeddings.ts';
import { LowerLayers } from '../../model/lower-layers.ts';
import type { Window } from '../../model/sequence.ts';
import type { Job } from '../job.ts';
import type { ClassPlan } from './types.ts';
import { CHARACTERS_PER_TOKEN } from './budget.ts';
import { fitScaledHead, type HeadFitter } from './head.ts';
import type { ClassifyOptions } from './options.ts';
import { embedNotes, meanReader, type Reader } from './reader.ts';
import { wordsFor } from './template/label-words.ts';
import { TemplateReader } from './template/reader.ts';
import { templateSettings } from './template/settings.ts';
import { manualVerbalizer } from './template/verbalizer.ts';

export interface Reading {
  /** As the adapter stands. */
  readonly reader: Reader;
  /** The same before any training, and cheaper if it can be. */
  readonly untrained: Reader;
  /** How to fit heads on what one of those two gives now. */
  headFitter(by: Reader): Promise<HeadFitter>;
  dispose(): void;
}

export async function openReading(
  plan: ClassPlan,
  options: ClassifyOptions,
  encoder: Encoder,
  job: Job,
): Promise<Reading> {
  const { checkpoint, adapter } = encoder;
  const { window, labelWords } = options;
  const words = wordsFor(plan.labels, labelWords);
  const fitted = async (by: Reader): Promise<HeadFitter> => {
    const texts = labelWords ? words.map((own) => own.join(', ')) : plan.labels;
    const names = await embedNotes(
      by,
      texts.map((text) => ({ text })),
      job,
    );
    return (rows, truth) => fitScaledHead({ rows, truth, names }, plan.multiLabel);
  };

  if (options.method === 'template') {
    const reader = await TemplateReader.create(checkpoint, options);
    // Made once, for soft tokens learn to suit the weights that it has at the start.
    let manual: Promise<HeadFitter> | undefined;
    return {
      reader,
      untrained: reader,
      headFitter:
        templateSettings(options).verbalizer === 'manual'
          ? () => (manual ??= manualVerbalizer(reader, words, job))
          : fitted,
      dispose: () => reader.dispose(),
    };
  }

  const lower = new LowerLayers(encoder, repeatedWindows(plan, options, encoder));
  const reader = meanReader(encoder, window, lower);
  return {
    reader,
    untrained: adapter?.neutral ? meanReader({ checkpoint }, window) : reader,
    headFitter: fitted,
    dispose: () => lower.dispose(),
  };
}

/**
 * Those of the notes that every epoch or every validation reads whole. A long note's passages differ
 * each time, and its windows are read only twice.
 */
function* repeatedWindows(
  { train, validation }: ClassPlan,
  { window, sampleTokens }: ClassifyOptions,
  encoder: Encoder,
): Generator<Window> {
  const idsOf = (text: string): Int32Array => encoder.checkpoint.tokenizer.encode(text).ids;
  for (const { text } of train) {
    // Saves tokenizing notes that are plainly too long.
    if (text.length > 3 * CHARACTERS_PER_TOKEN * sampleTokens) continue;
    const ids = idsOf(text);
    if (ids.length <= sampleTokens) yield* cutWindows(encoder, ids, window);
  }
  for (const { text } of validation) yield* cutWindows(encoder, idsOf(text), window);
}
