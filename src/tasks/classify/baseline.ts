/** The TF-IDF linear model that every run is scored beside. It needs no checkpoint or tensors. */
import type { LabelledDocument } from '../../data/document.ts';
import { UserError } from '../../errors.ts';
import { Random } from '../../random.ts';
import { fitTemperature } from '../../train/logistic.ts';
import { argmax, macroF1 } from '../../train/metrics.ts';
import { characters } from '../job.ts';
import { fitSvm, margins, type Examples, type Svm } from './baseline-svm.ts';
import { chooseTerms, forEachText, Terms, type Pause, type Row } from './baseline-terms.ts';

export interface BaselineState {
  terms: string[];
  tensors: Record<string, { shape: number[]; values: Float32Array }>;
}

/**
 * A topic shows in many words and wants little focus; a finding, such as a stage, hangs on a few
 * and wants much. Cross-validation chooses.
 */
const FOCUS = { broad: 0.25, narrow: 2 };
/** The focus is chosen on a sample of at most this many documents. */
const TUNING_DOCUMENTS = 3000;
/** Pairs and pieces take several times the memory of words, so larger sets go without. */
const DETAILED_CHARACTERS = 20_000_000;

export class Baseline {
  private readonly terms: Terms;
  private readonly svm: Svm;

  constructor(terms: Terms, svm: Svm) {
    this.terms = terms;
    this.svm = svm;
  }

  static restore({ terms, tensors }: BaselineState): Baseline {
    const [scale, weight, bias] = ['scale', 'weight', 'bias'].map((name) => tensors[name]?.values);
    if (!bias || scale?.length !== terms.length || weight?.length !== bias.length * terms.length) {
      throw new UserError("The model's baseline is damaged; copy the model again, or retrain it.");
    }
    return new Baseline(new Terms(terms), { scale, weight, bias });
  }

  /** Calibrated: their softmax is a probability for each label. */
  logits(text: string): Float32Array {
    return margins(this.svm, this.terms.row(text));
  }

  state(): BaselineState {
    const { scale, weight, bias } = this.svm;
    return {
      terms: [...this.terms.list],
      tensors: {
        scale: { shape: [scale.length], values: scale },
        weight: { shape: [bias.length, scale.length], values: weight },
        bias: { shape: [bias.length], values: bias },
      },
    };
  }
}

/** `outOfFold` has each document's calibrated logits from a model that did not see its fold. */
export async function fitBaseline(
  documents: readonly LabelledDocument[],
  labels: readonly string[],
  foldOf: readonly number[],
  pause: Pause = () => Promise.resolve(),
): Promise<{ baseline: Baseline; outOfFold: Float32Array[] }> {
  const terms = await chooseTerms(documents, characters(documents) <= DETAILED_CHARACTERS, pause);
  const rows: Row[] = [];
  await forEachText(documents, pause, ({ text }) => rows.push(terms.row(text)));
  const truth = documents.map(({ label }) => labels.indexOf(label));
  const subset = (indices: number[]): Examples => ({
    rows: indices.map((i) => rows[i]),
    labels: indices.map((i) => truth[i]),
    classes: labels.length,
    width: terms.list.length,
  });

  const crossValidate = async (indices: number[], focus: number): Promise<Trial> => {
    const logits: Float32Array[] = [];
    for (const fold of new Set(indices.map((i) => foldOf[i]))) {
      const svm = await fitSvm(subset(indices.filter((i) => foldOf[i] !== fold)), focus, pause);
      for (const i of indices) if (foldOf[i] === fold) logits[i] = margins(svm, rows[i]);
    }
    const predicted = indices.map((i) => argmax(logits[i]));
    return { focus, logits, score: macroF1(subset(indices).labels, predicted, labels.length) };
  };
  const all = documents.map((_, i) => i);
  const sample = new Random(0).shuffled(all).slice(0, TUNING_DOCUMENTS);
  const broad = await crossValidate(sample, FOCUS.broad);
  const narrow = await crossValidate(sample, FOCUS.narrow);
  // A narrow model leans on few terms and wins by luck more often, so it must win clearly.
  const standardError = Math.sqrt((broad.score * (1 - broad.score)) / sample.length);
  const best = narrow.score > broad.score + 2 * standardError ? narrow : broad;
  const { logits } = sample.length < all.length ? await crossValidate(all, best.focus) : best;

  const temperature = fitTemperature(logits, truth);
  const calibrated = (values: Float32Array): Float32Array => values.map((x) => x * temperature);
  const { scale, weight, bias } = await fitSvm(subset(all), best.focus, pause);
  return {
    baseline: new Baseline(terms, { scale, weight: calibrated(weight), bias: calibrated(bias) }),
    outOfFold: logits.map(calibrated),
  };
}

interface Trial {
  readonly focus: number;
  /** By document. */
  readonly logits: Float32Array[];
  readonly score: number;
}
