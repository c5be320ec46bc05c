/** A trained classifier: a head on the encoder's embedding, the baseline, and their blend. */
import { z } from 'zod';
import { isLabelled, type Document } from '../../data/document.ts';
import { labelKey } from '../../data/labels.ts';
import { UserError } from '../../errors.ts';
import { embedTexts } from '../../model/embeddings.ts';
import type { Encoder } from '../../model/encoder.ts';
import { writeSafetensors, type StoredTensors } from '../../model/safetensors.ts';
import type { LinearHead } from '../../train/logistic.ts';
import { argmax, scoreClasses, softmax, type ClassScores } from '../../train/metrics.ts';
import { HEAD_FILE, TERMS_FILE } from '../archive.ts';
import { Job } from '../job.ts';
import { damagedError, readJsonFile } from '../manifest.ts';
import { readSavedTensors } from '../saved-tensors.ts';
import type { Predictor, Scored } from '../task.ts';
import type { ModelFiles, Prediction } from '../types.ts';
import { Baseline } from './baseline.ts';
import { BASELINE_ALONE, blended, type Blend } from './blend.ts';
import { isDoubtful } from './decide.ts';
import { headLogits } from './head.ts';

export interface Transformer {
  readonly encoder: Encoder;
  readonly window: number;
  readonly head: LinearHead;
}

/** Documents embedded at once, which bounds the memory that a long list takes. */
const CHUNK = 512;

export class Classifier implements Predictor {
  constructor(
    private readonly labels: readonly string[],
    private readonly baseline: Baseline,
    private readonly transformer?: Transformer,
    private readonly blend: Blend = BASELINE_ALONE,
  ) {}

  static async restore(
    files: ModelFiles,
    labels: readonly string[],
    window: number,
    encoder: Encoder | undefined,
  ): Promise<Classifier> {
    const terms = z.array(z.string()).safeParse(readJsonFile(files, TERMS_FILE)).data;
    if (!terms) throw damagedError(TERMS_FILE);
    const saved = await readSavedTensors(files, HEAD_FILE);
    const classes = labels.length;
    const shapes = { scale: [terms.length], weight: [classes, terms.length], bias: [classes] };
    const tensors = Object.entries(shapes).map(([name, shape]) => [
      name,
      { shape, values: saved.take(`baseline.${name}`, shape) },
    ]);
    const baseline = Baseline.restore({ terms, tensors: Object.fromEntries(tensors) });
    if (!encoder) return new Classifier(labels, baseline);

    const head = {
      weight: saved.take('classifier.weight', [classes, encoder.checkpoint.config.width]),
      bias: saved.take('classifier.bias', [classes]),
    };
    const [transformer, share] = saved.take('blend', [2]);
    return new Classifier(
      labels,
      baseline,
      { encoder, window, head },
      { transformer, baseline: share },
    );
  }

  save(): ModelFiles {
    const { terms, tensors: baseline } = this.baseline.state();
    const tensors: StoredTensors = {};
    for (const [name, tensor] of Object.entries(baseline)) tensors[`baseline.${name}`] = tensor;
    if (this.transformer) {
      const { weight, bias } = this.transformer.head;
      tensors['classifier.weight'] = {
        shape: [bias.length, weight.length / bias.length],
        values: weight,
      };
      tensors['classifier.bias'] = { shape: [bias.length], values: bias };
      tensors.blend = {
        shape: [2],
        values: Float32Array.of(this.blend.transformer, this.blend.baseline),
      };
    }
    return {
      [HEAD_FILE]: writeSafetensors(tensors),
      [TERMS_FILE]: new TextEncoder().encode(JSON.stringify(terms)),
    };
  }

  async predict(documents: readonly Document[], job: Job): Promise<Prediction[]> {
    return (await this.read(documents, job)).map((logits, i) => {
      const probabilities = softmax(logits.model);
      const best = argmax(probabilities);
      return {
        id: documents[i].id,
        label: this.labels[best],
        scores: Object.fromEntries(this.labels.map((label, j) => [label, probabilities[j]])),
        review: isDoubtful(probabilities, false),
        unfamiliar: false,
      };
    });
  }

  async evaluate(documents: readonly Document[], job: Job): Promise<Scored> {
    const { labels } = this;
    const labelled = documents.filter(isLabelled);
    const spellings = new Map(labels.map((label) => [labelKey(label), label]));
    const truth = labelled.map(({ label }) => spellings.get(labelKey(label)) ?? label);
    if (truth.length > 0 && !truth.some((label) => labels.includes(label))) {
      throw new UserError(
        "None of the notes has one of the model's labels; check the label column.",
      );
    }
    const groups = labelled.map(({ patient }) => patient);
    const readings = await this.read(labelled, job);
    const score = (part: keyof Logits): ClassScores => {
      const probabilities = readings.map((logits) => softmax(logits[part]));
      return scoreClasses({ labels, truth, groups, probabilities });
    };
    const isBlended = this.transformer && this.blend.baseline > 0;
    const scores = {
      model: score('model'),
      baseline: score('baseline'),
      ...(isBlended && { unblended: score('transformer') }),
    };
    return {
      scores,
      readings: labelled.map(({ id }, i) => ({
        id,
        probabilities: [...softmax(readings[i].model)],
      })),
    };
  }

  async signature(text: string): Promise<number[]> {
    const [embedding = new Float32Array()] = await this.embed([text], new Job());
    const logits = this.logits(text, embedding);
    return [...embedding, ...softmax(logits.model), ...softmax(logits.baseline)];
  }

  private async read(documents: readonly Document[], job: Job): Promise<Logits[]> {
    const readings: Logits[] = [];
    for (let start = 0; start < documents.length; start += CHUNK) {
      const texts = documents.slice(start, start + CHUNK).map(({ text }) => text);
      const embeddings = await this.embed(texts, job);
      for (const [i, text] of texts.entries()) {
        readings.push(this.logits(text, embeddings[i]));
        await job.advance(this.transformer ? 0 : text.length);
      }
    }
    return readings;
  }

  private async embed(texts: readonly string[], job: Job): Promise<Float32Array[]> {
    if (!this.transformer) return [];
    const { encoder, window } = this.transformer;
    return embedTexts(encoder, texts, { window, onBatch: job.advance });
  }

  private logits(text: string, embedding: Float32Array): Logits {
    const baseline = this.baseline.logits(text);
    const transformer = this.transformer ? headLogits(this.transformer.head, embedding) : baseline;
    return { baseline, transformer, model: blended(this.blend, transformer, baseline) };
  }
}

type Logits = Record<'model' | 'baseline' | 'transformer', Float32Array>;
