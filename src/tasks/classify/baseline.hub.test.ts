import { expect, test } from 'vitest';
import { realNotes } from '../../text/testing/real-notes.ts';
import { folds } from '../../train/folds.ts';
import { argmax, macroF1 } from '../../train/metrics.ts';
import { splitDocuments } from '../../train/splits.ts';
import { fitBaseline } from './baseline.ts';

// `peer` is scikit-learn's TfidfVectorizer(sublinear_tf=True) and LinearSVC(class_weight='balanced')
// on these same splits, with or without English stop words, whichever scored higher.
test.each([
  { folder: 'mtsamples', shots: 16, peer: 0.767 },
  { folder: 'mtsamples', shots: undefined, peer: 0.864 },
  { folder: 'tcga-staging', shots: undefined, peer: 0.56 },
  { folder: 'tcga-breast', shots: undefined, peer: 0.604 },
])('beats plain TF-IDF on $folder, shots $shots', { timeout: 300_000 }, async (example) => {
  const { folder, shots, peer } = example;
  const documents = await realNotes(folder, 'train.csv');
  const labels = [...new Set(documents.map(({ label }) => label))].sort();
  const foldOf = folds(documents, 3, 0);
  const runs = shots ? 5 : 3;
  let mean = 0;
  for (let seed = 0; seed < runs; seed++) {
    const train = shots
      ? splitDocuments(documents, { shots, seed, holdout: 0 }).train
      : documents.filter((_, i) => foldOf[i] !== seed);
    const rest = documents.filter((document) => !train.includes(document));
    const { baseline } = await fitBaseline(
      train,
      { labels, multiLabel: false },
      folds(train, 5, seed),
    );
    const truth = rest.map(({ label }) => labels.indexOf(label));
    const predicted = rest.map(({ text }) => argmax(baseline.logits(text)));
    mean += macroF1(truth, predicted, labels.length) / runs;
  }
  console.log(`${folder}, ${shots ?? 'all'} notes a label: macro-F1 ${mean.toFixed(3)}`);
  expect(mean).toBeGreaterThan(peer);
});
