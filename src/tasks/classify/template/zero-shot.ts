/** A classifier from a manual template and label words alone. */
import type { Document } from '../../../data/document.ts';
import { toUnitLength } from '../../../model/embeddings.ts';
import { FOLDS } from '../../../train/folds.ts';
import { characters, type Job } from '../../job.ts';
import type { ClassTypes } from '../types.ts';
import type { Fit } from '../../task.ts';
import { ownerOf, Terms } from '../baseline-terms.ts';
import { Baseline } from '../baseline.ts';
import { Classifier } from '../classifier.ts';
import { fitFamiliarity, type Familiarity } from '../familiarity.ts';
import type { ClassifyOptions } from '../options.ts';
import type { ClassifyPlan } from '../plan.ts';
import { embedNotes } from '../reader.ts';
import type { Reading } from '../reading.ts';
import { plainWords } from '../words.ts';
import { wordsFor } from './label-words.ts';

/** Nothing is known of what notes are like, but that they have a word. */
const ANY_NOTE: Familiarity = { centres: [], floors: { words: 1, known: 0, closeness: -1 } };

export async function beginZeroShot(
  { labels, test, unlabelled }: ClassifyPlan,
  options: ClassifyOptions,
  { reader, headFitter }: Reading,
  job: Job,
): Promise<Fit<ClassTypes>> {
  job.expect(characters([...unlabelled, ...test]));
  const words = wordsFor(labels, options.labelWords);
  const centre = await headFitter(reader);
  // With no notes, an empty one shows which words a language model favours. Cosines do better as they are.
  const standIns = reader.unit ? [] : [{ text: '' }];
  const rows = await embedNotes(reader, unlabelled.length > 0 ? unlabelled : standIns, job);
  const head = centre(
    rows,
    rows.map(() => 0),
  );
  const predictor = new Classifier({
    labels,
    multiLabel: false,
    baseline: dictionary(words),
    transformer: { reader, head },
    blend: { transformer: 1, baseline: 0 },
    familiarity: unlabelled.length > 0 ? familiarityOf(unlabelled, rows) : ANY_NOTE,
  });
  return {
    headSize: 0,
    finish: () => Promise.resolve({ predictor, findings: { crossValidated: [], curve: [] } }),
  };
}

/** The score to beat with no labelled notes: counting the label words in the note. */
function dictionary(words: readonly (readonly string[])[]): Baseline {
  const byLabel = words.map((own) => new Set(own.flatMap(plainWords)));
  const terms = [...new Set(byLabel.flatMap((own) => [...own]))];
  const weight = byLabel.flatMap((own) => terms.map((term) => Number(own.has(term))));
  return new Baseline(new Terms(terms), {
    scale: new Float32Array(terms.length).fill(1),
    weight: Float32Array.from(weight),
    bias: new Float32Array(words.length),
  });
}

/** With no vocabulary of the notes' own, only length and closeness count. */
function familiarityOf(notes: readonly Document[], rows: readonly Float32Array[]): Familiarity {
  return fitFamiliarity(
    notes.map(({ text }) => ({ words: plainWords(text).length, known: 0 })),
    notes.map((note, i) => ({
      embedding: toUnitLength(rows[i]),
      strength: 0,
      target: 0,
      owner: ownerOf(note),
      fold: i % FOLDS,
    })),
  );
}
