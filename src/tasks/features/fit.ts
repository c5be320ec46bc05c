/** A training run: the reader learns from marked answers, if asked to, and then each classifier. */
import { count } from '../../count.ts';
import type { Document } from '../../data/document.ts';
import type { Checkpoint } from '../../model/checkpoint.ts';
import { characters, type Job } from '../job.ts';
import type { Reader } from '../qa/passages.ts';
import { answerTuning } from '../qa/tuning.ts';
import type { Fit, Training } from '../task.ts';
import type { Answer } from './answers.ts';
import {
  fitHead,
  nearestPhrase,
  phraseEncoder,
  setFitSize,
  trainSetFit,
  TUNING,
  type Classifier,
} from './classifier.ts';
import { merged, packExamples, type Example } from './examples.ts';
import { answersIn } from './extractor.ts';
import { labelIndex, truthOf, type FeatureColumns } from './labels.ts';
import { lessonsFrom } from './lessons.ts';
import { markedExamples, markedPassages } from './marks.ts';
import type { FeaturesOptions } from './options.ts';
import type { FeaturesPlan } from './plan.ts';
import { FeaturesPredictor } from './predictor.ts';
import { taggersOf, type Tagger } from './text/pieces.ts';
import type { FeaturesTypes } from './types.ts';

/** A step of SetFit, and one of the reader's, take about as long as this many characters of reports. */
const STEP_WORK = { classifier: 10_000, reader: 80_000 };
const READER_EPOCHS = 3;

export async function beginFeatures(
  plan: FeaturesPlan,
  options: FeaturesOptions,
  reader: Reader,
  job: Job,
): Promise<Fit<FeaturesTypes>> {
  const { pack, train } = plan;
  const columns = options.feature ?? {};
  const taggers = taggersOf(pack);
  const classed = taggers.filter(({ feature }) => feature.classes.length > 0);
  const base = phraseEncoder(reader.encoder.checkpoint);
  const classifiers = new Map<string, Classifier>();
  const predictor = new FeaturesPredictor(reader, { pack, columns, classifiers }, options);
  const marked = taggers.flatMap((tagger) => train.map((own) => markedPassages(tagger, own)));
  const missed = marked.reduce((sum, own) => sum + own.missed, 0);

  const learn = async (): Promise<void> => {
    const taught = classed.filter((tagger) => train.some((own) => teaches(tagger, columns, own)));
    const work = characters(train);
    const answers = await answersIn(reader, taught, train, (share) => job.advance(share * work));
    // Features that are alike, such as the four mismatch repair proteins, need only one.
    const trained = new Map<string, Classifier>();
    for (const tagger of classed) {
      const { name, classes } = tagger.feature;
      const own = answers[taught.indexOf(tagger)] as Answer[][] | undefined;
      const examples = await examplesFor(tagger, base, columns, own ? train : [], own ?? []);
      const key = JSON.stringify(examples);
      const onStep = (): Promise<void> => job.advance(STEP_WORK.classifier);
      const classifier =
        trained.get(key) ??
        (options.method === 'nearest'
          ? await nearestPhrase(base, examples, classes.length + 1)
          : await trainSetFit(base, examples, classes.length + 1, options.seed, onStep));
      trained.set(key, classifier);
      classifiers.set(name, classifier);
    }
  };

  const asks = marked.flatMap((own) => own.asks);
  const training =
    options.method === 'lora' && asks.length > 0
      ? readerTraining(reader, asks, options)
      : undefined;
  job.expect(
    characters([...train, ...plan.test]) +
      classed.length * TUNING.steps * STEP_WORK.classifier +
      (training?.steps ?? 0) * STEP_WORK.reader,
  );
  // Classifiers learn from the reader's answers, so they wait for it if it is to change.
  try {
    if (!training) await learn();
  } catch (error) {
    predictor.dispose();
    throw error;
  }
  const sizes = classed.map(({ feature }) => setFitSize(base, feature.classes.length + 1));
  return {
    training,
    headSize: options.method === 'nearest' ? 0 : sizes.reduce((sum, size) => sum + size, 0),
    async finish() {
      if (training) await learn();
      const warning = `${count(missed, 'marked answer')} lay in no passage that is read; add the names that those reports use to the pack's synonyms.`;
      return { predictor, findings: {}, warnings: missed > 0 ? [warning] : [] };
    },
    dispose: () => predictor.dispose(),
  };
}

function teaches(tagger: Tagger, columns: FeatureColumns, document: Document): boolean {
  return (
    labelIndex(tagger.feature, truthOf(tagger, columns, document)) !== undefined ||
    !!document.spans?.length
  );
}

/** The pack's phrases, then what report-level classes show, then marked answers. The last has its way. */
export async function examplesFor(
  tagger: Tagger,
  checkpoint: Checkpoint,
  columns: FeatureColumns,
  documents: readonly Document[],
  answers: readonly (readonly Answer[])[],
): Promise<Example[]> {
  const { feature } = tagger;
  const own = packExamples(feature);
  if (documents.length === 0) return own;
  const truths = documents.map((document) => truthOf(tagger, columns, document));
  const cases = truths.flatMap((truth, i) => {
    const label = labelIndex(feature, truth);
    return label === undefined ? [] : { label, answers: answers[i] };
  });
  const first = await fitHead({ checkpoint }, own, feature.classes.length + 1);
  return merged(
    own,
    await lessonsFrom(feature, cases, (texts) => first.scores(texts)),
    documents.flatMap((document, i) => markedExamples(tagger, document, truths[i], answers[i])),
  );
}

function readerTraining(
  reader: Reader,
  asks: Parameters<typeof answerTuning>[1],
  options: FeaturesOptions,
): Training {
  const tuning = answerTuning(reader, asks, { ...options, negatives: 0 });
  const steps = Math.ceil(((options.epochs ?? READER_EPOCHS) * asks.length) / options.batchSize);
  return { ...tuning, steps, stepWork: STEP_WORK.reader, dispose() {} };
}
