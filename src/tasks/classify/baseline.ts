/** The TF-IDF linear model that every run is scored beside. It needs no checkpoint or tensors. */
import type { Document } from '../../data/document.ts';
import { UserError } from '../../errors.ts';
import { Random } from '../../random.ts';
import { calibrate, calibrated } from '../../train/calibration.ts';
import { macroF1OfLogits } from '../../train/metrics.ts';
import { characters } from '../job.ts';
import type { Labelling } from './types.ts';
import {
  fitSvm,
  margins,
  termCorrelations,
  weigh,
  type Examples,
  type Svm,
} from './baseline-svm.ts';
import {
  chooseTerms,
  forEachText,
  MIN_PATIENTS,
  Terms,
  type Detail,
  type Pause,
  type Row,
} from './baseline-terms.ts';
import { contrasted } from './evidence.ts';
import { notesOf } from './notes.ts';
import { plainWords, wordingOf, type Word, type Wording } from './words.ts';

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
  readonly terms: Terms;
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

  /** Calibrated. */
  logits(text: string): Float32Array {
    return margins(this.svm, this.terms.row(plainWords(text)));
  }

  wording(text: string): Wording {
    return wordingOf(text, this.terms);
  }

  /** For each contrast of the logits, what each word adds to it. With the bias, that is all of it. */
  credit(words: readonly Word[], contrasts: readonly Float64Array[]): Float32Array[] {
    const plain = words.map((word) => word.plain);
    const { terms, values } = weigh(this.terms.row(plain), this.svm.scale);
    const sets = contrasts.map((contrast) => {
      const amounts = new Map<number, number>();
      terms.forEach((term, i) =>
        amounts.set(term, values[i] * contrasted(this.svm.weight, contrast, term)),
      );
      return amounts;
    });
    return this.terms.spread(plain, sets);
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

/** Whether a document may train the model that reads a fold. */
type Trains = (document: number, fold: number) => boolean;

export interface FittedBaseline {
  readonly baseline: Baseline;
  /** Each document's calibrated logits from a model that did not see its fold. */
  readonly outOfFold: Float32Array[];
  /** Of a sample of the training patients' texts, as if each one's patient had been left out. */
  wordings(texts: readonly Document[]): Promise<Wording[]>;
  /** As `outOfFold`, for some of the documents and from fewer of the others. */
  refit(documents: readonly number[], trains: Trains): Promise<Float32Array[]>;
  /** Each term's strongest correlation with any label, in some of the documents. */
  correlations(documents: readonly number[]): Float32Array;
}

/** For the baseline method, which has nothing else to go on. */
export function requireTerms({ terms }: Baseline): void {
  if (terms.list.length > 0) return;
  throw new UserError(
    `The baseline uses only words found in the notes of ${MIN_PATIENTS} patients, and there are none; add notes, or choose another method.`,
  );
}

export async function fitBaseline(
  documents: readonly Document[],
  labelling: Labelling,
  foldOf: readonly number[],
  pause: Pause = () => Promise.resolve(),
  { codes }: Pick<Detail, 'codes'> = { codes: false },
): Promise<FittedBaseline> {
  const pieces = characters(documents) <= DETAILED_CHARACTERS;
  const { terms, spare } = await chooseTerms(documents, { pieces, codes }, pause);
  const rows: Row[] = [];
  await forEachText(documents, pause, ({ text }) => rows.push(terms.row(plainWords(text))));
  const truth = notesOf(documents, labelling).map(({ label }) => label);
  const classes = labelling.labels.length;
  const pick = <T>(from: readonly T[], indices: readonly number[]): T[] =>
    indices.map((i) => from[i]);
  const subset = (indices: readonly number[]): Examples => ({
    rows: pick(rows, indices),
    labels: pick(truth, indices),
    classes,
    width: terms.list.length,
  });

  const all = documents.map((_, i) => i);
  const outside: Trains = (i, fold) => foldOf[i] !== fold;
  /** By document. */
  const crossValidate = async (
    read: readonly number[],
    focus: number,
    from = read,
    trains = outside,
  ): Promise<Float32Array[]> => {
    const logits: Float32Array[] = [];
    for (const fold of new Set(pick(foldOf, read))) {
      const svm = await fitSvm(subset(from.filter((i) => trains(i, fold))), focus, pause);
      for (const i of read) if (foldOf[i] === fold) logits[i] = margins(svm, rows[i]);
    }
    return logits;
  };
  const sample = new Random(0).shuffled(all).slice(0, TUNING_DOCUMENTS);
  const attempt = async (focus: number): Promise<Trial> => {
    const logits = await crossValidate(sample, focus);
    return { focus, logits, score: macroF1OfLogits(pick(truth, sample), pick(logits, sample)) };
  };
  const broad = await attempt(FOCUS.broad);
  const narrow = await attempt(FOCUS.narrow);
  // A narrow model leans on few terms and wins by luck more often, so it must win clearly.
  const standardError = Math.sqrt((broad.score * (1 - broad.score)) / sample.length);
  const best = narrow.score > broad.score + 2 * standardError ? narrow : broad;
  const logits = sample.length < all.length ? await crossValidate(all, best.focus) : best.logits;

  const calibration = calibrate(logits, truth, classes);
  const { scale, weight, bias } = await fitSvm(subset(all), best.focus, pause);
  return {
    baseline: new Baseline(terms, {
      scale,
      weight: weight.map((value) => value * calibration.multiplier),
      bias: calibrated(calibration, bias),
    }),
    outOfFold: logits.map((own) => calibrated(calibration, own)),
    async wordings(texts) {
      const wordings: Wording[] = [];
      const some = new Random(0).shuffled(texts).slice(0, TUNING_DOCUMENTS);
      await forEachText(some, pause, ({ text }) => wordings.push(wordingOf(text, spare)));
      return wordings;
    },
    correlations: (some) => termCorrelations(subset(some)),
    async refit(read, trains) {
      const found = await crossValidate(read, best.focus, all, trains);
      const own = calibrate(pick(found, read), pick(truth, read), classes);
      return found.map((each) => calibrated(own, each));
    },
  };
}

interface Trial {
  readonly focus: number;
  /** By document. */
  readonly logits: Float32Array[];
  readonly score: number;
}
