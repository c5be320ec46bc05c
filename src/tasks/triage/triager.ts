/** A trained triage model. */
import { labelsOf } from '../../data/document.ts';
import type { History } from '../../data/history.ts';
import { toUnitLength } from '../../model/embeddings.ts';
import { softmax } from '../../train/logistic-math.ts';
import { blended } from '../classify/blend.ts';
import { isDoubtful } from '../classify/decide.ts';
import { isUnfamiliar, unfamiliarity } from '../classify/familiarity.ts';
import { truthOf } from '../classify/notes.ts';
import { Job } from '../job.ts';
import type { ClassPrediction, ClassTypes } from '../classify/types.ts';
import type { Predictor, Scored } from '../task.ts';
import type { ModelFiles, PredictOptions } from '../types.ts';
import { plausibleLabels, ranked } from './conformal.ts';
import { explain } from './evidence.ts';
import type { Read, ReadView } from './reader.ts';
import { saveParts, type Parts } from './saved-parts.ts';
import { compare, type Answer, type Probabilities } from './scores.ts';
import { countTokens } from './strategies.ts';

export class Triager implements Predictor<ClassTypes> {
  constructor(private readonly parts: Parts) {}

  save(): ModelFiles {
    return saveParts(this.parts);
  }

  async predict(
    histories: readonly History[],
    job: Job,
    wanted: PredictOptions = {},
  ): Promise<ClassPrediction[]> {
    const { labels, reader, blend, familiarity, floor, coverage } = this.parts;
    const { baseline } = reader;
    const predictions: ClassPrediction[] = [];
    for await (const read of reader.read(histories, job)) {
      const { id, text } = read.history;
      const { model } = this.probabilities(read);
      const order = ranked(model);
      const plausible = plausibleLabels(model, floor).map((label) => labels[label]);
      const unfamiliar = !!familiarity && isUnfamiliar(familiarity, baseline.wording(text), read);
      predictions.push({
        id,
        label: plausible[0],
        scores: Object.fromEntries(order.map((label) => [labels[label], model[label]])),
        review: unfamiliar || plausible.length > 1 || isDoubtful(model, false),
        unfamiliar,
        unfamiliarity: familiarity && unfamiliarity(familiarity, read),
        plausible: { labels: plausible, coverage },
        ...(wanted.evidence && explain({ labels, baseline, blend }, read, order)),
        ...(wanted.embedding && { embedding: placeOf(read.embedding, model) }),
      });
    }
    return predictions;
  }

  async evaluate(histories: readonly History[], job: Job): Promise<Scored<ClassTypes>> {
    const { labels, reader, blend } = this.parts;
    const labelled = histories.filter((history) => labelsOf(history));
    const truth = truthOf(labelled, { labels, multiLabel: false }).flat();
    const answers: Answer[] = [];
    for await (const read of reader.read(labelled, job)) {
      const { text, patient } = read.history;
      const tokens = countTokens(text, reader.attention?.encoder.checkpoint.tokenizer);
      const probabilities = this.probabilities(read);
      answers.push({ truth: truth[answers.length], patient, tokens, probabilities });
    }
    const isBlend = !!reader.attention && blend.baseline > 0;
    return {
      scores: compare(answers, { ...this.parts, isBlend }),
      readings: labelled.map(({ id }, i) => ({
        id,
        probabilities: answers[i].probabilities.model,
      })),
    };
  }

  /** From the halves apart, because a vote jumps where two labels change places. */
  async signature(text: string): Promise<number[]> {
    const numbers: number[] = [];
    for await (const { views, embedding } of this.parts.reader.read(
      [{ id: '', text }],
      new Job(),
    )) {
      const [{ transformer, baseline }] = views;
      const model = blended(this.parts.blend, transformer, baseline);
      numbers.push(...embedding, ...softmax(model), ...softmax(baseline));
    }
    return numbers;
  }

  private probabilities({ views }: Read): Probabilities {
    const { reader, blend, multiplier } = this.parts;
    const of = (logits: (view: ReadView) => Float32Array): number[] => [
      ...softmax(reader.strategy.combine(views.map(logits)), multiplier),
    ];
    return {
      model: of((view) => blended(blend, view.transformer, view.baseline)),
      baseline: of((view) => view.baseline),
      transformer: of((view) => view.transformer),
    };
  }
}

/** A case's place on the map. The baseline method has no embedding, so its scores stand in. */
export function placeOf(embedding: Float32Array, probabilities: readonly number[]): number[] {
  const place =
    embedding.length > 0 ? embedding : toUnitLength(Float32Array.from(probabilities, Math.sqrt));
  return Array.from(place, (value) => Number(value.toFixed(5)));
}
