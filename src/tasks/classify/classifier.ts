/** A trained classifier: a head on the encoder's embedding, the baseline, and their blend. */
import type { Document } from '../../data/document.ts';
import { toUnitLength } from '../../model/embeddings.ts';
import { argmax, scoreClasses, type ClassScores } from '../../train/metrics.ts';
import { probabilitiesOf } from '../../train/targets.ts';
import { characters, Job } from '../job.ts';
import type { ClassPrediction, ClassTypes, Evidence } from './types.ts';
import type { Predictor, Scored } from '../task.ts';
import type { ModelFiles, PredictOptions } from '../types.ts';
import { findWords } from './words.ts';
import { blended, unblended } from './blend.ts';
import { chosenLabels, isDoubtful } from './decide.ts';
import { contrastFor, phrasesOf } from './evidence.ts';
import { isUnfamiliar } from './familiarity.ts';
import { headLogits } from './head.ts';
import { truthOf } from './notes.ts';
import { embedNotes } from './reader.ts';
import { saveParts, type Parts } from './saved-parts.ts';
import { transformerCredit } from './transformer.ts';

/** Documents embedded at once, which bounds the memory that a long list takes. */
const CHUNK = 512;

type Logits = Record<'model' | 'baseline' | 'transformer', Float32Array>;

interface Read {
  readonly document: Document;
  /** Empty for the baseline method. */
  readonly embedding: Float32Array;
  readonly logits: Logits;
}

export class Classifier implements Predictor<ClassTypes> {
  constructor(private readonly parts: Parts) {}

  save(): Promise<ModelFiles> {
    return saveParts(this.parts);
  }

  dispose(): void {
    this.parts.transformer?.reader.dispose?.();
  }

  async predict(
    documents: readonly Document[],
    job: Job,
    { evidence }: PredictOptions = {},
  ): Promise<ClassPrediction[]> {
    const { labels, multiLabel, baseline, transformer, familiarity } = this.parts;
    if (evidence && transformer)
      job.expect((1 + transformer.reader.sharePasses) * characters(documents));
    const predictions: ClassPrediction[] = [];
    for await (const read of this.read(documents, job)) {
      const { id, text } = read.document;
      const probabilities = this.probabilities(read.logits.model);
      const chosen = chosenLabels(probabilities, multiLabel);
      const impression = {
        embedding: toUnitLength(read.embedding),
        strength: Math.max(...read.logits.baseline),
      };
      const unfamiliar =
        !!familiarity && isUnfamiliar(familiarity, baseline.wording(text), impression);
      predictions.push({
        id,
        label: labels[argmax(probabilities)],
        ...(multiLabel && { labels: chosen.map((label) => labels[label]) }),
        scores: Object.fromEntries(labels.map((label, i) => [label, probabilities[i]])),
        review: unfamiliar || isDoubtful(probabilities, multiLabel),
        unfamiliar,
        ...(evidence && { evidence: await this.explain(read, chosen, job) }),
      });
    }
    return predictions;
  }

  async evaluate(documents: readonly Document[], job: Job): Promise<Scored<ClassTypes>> {
    const { labels, transformer, blend } = this.parts;
    const truth = truthOf(documents, this.parts);
    const groups = documents.map(({ patient }) => patient);
    const all: Logits[] = [];
    for await (const { logits } of this.read(documents, job)) all.push(logits);
    const score = (part: keyof Logits): ClassScores => {
      const probabilities = all.map((logits) => this.probabilities(logits[part]));
      return scoreClasses({ labels, truth, groups, probabilities });
    };
    return {
      scores: {
        model: score('model'),
        baseline: score('baseline'),
        ...(transformer && blend.baseline > 0 && { unblended: score('transformer') }),
      },
      readings: documents.map(({ id }, i) => ({
        id,
        probabilities: this.probabilities(all[i].model),
      })),
    };
  }

  async signature(text: string): Promise<number[]> {
    const [embedding] = await this.embed([{ text }], new Job());
    const { model, baseline } = this.logits(text, embedding);
    return [
      ...toUnitLength(embedding),
      ...this.probabilities(model),
      ...this.probabilities(baseline),
    ];
  }

  private async explain(
    { document: { text }, embedding, logits }: Read,
    chosen: readonly number[],
    job: Job,
  ): Promise<Evidence[]> {
    const { labels, multiLabel, baseline, transformer, blend } = this.parts;
    const words = findWords(text);
    const contrasts = chosen.map((label) => contrastFor(label, logits.model, multiLabel));
    const counted = baseline.credit(words, contrasts);
    const encoded =
      transformer &&
      (await transformerCredit(transformer, { text, words, embedding }, contrasts, job));
    const credits = chosen.map((label, i) => ({
      label: labels[label],
      byWord: counted[i].map(
        (own, word) => blend.baseline * own + blend.transformer * (encoded?.[i][word] ?? 0),
      ),
    }));
    return phrasesOf(words, credits);
  }

  private async *read(documents: readonly Document[], job: Job): AsyncIterable<Read> {
    for (let start = 0; start < documents.length; start += CHUNK) {
      const chunk = documents.slice(start, start + CHUNK);
      const embeddings = await this.embed(chunk, job);
      for (const [i, document] of chunk.entries()) {
        yield {
          document,
          embedding: embeddings[i],
          logits: this.logits(document.text, embeddings[i]),
        };
        await job.advance(this.parts.transformer ? 0 : document.text.length);
      }
    }
  }

  private async embed(notes: readonly { text: string }[], job: Job): Promise<Float32Array[]> {
    const { transformer } = this.parts;
    return transformer
      ? embedNotes(transformer.reader, notes, job)
      : notes.map(() => new Float32Array());
  }

  private logits(text: string, embedding: Float32Array): Logits {
    const { transformer, blend } = this.parts;
    const baseline = this.parts.baseline.logits(text);
    const own = transformer ? headLogits(transformer.head, embedding) : baseline;
    return { baseline, transformer: unblended(blend, own), model: blended(blend, own, baseline) };
  }

  private probabilities(logits: Float32Array): number[] {
    return [...probabilitiesOf(logits, this.parts.multiLabel)];
  }
}
