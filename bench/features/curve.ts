/**
 * Accuracy against the number of labelled reports. Each point has the reports and classifiers that
 * `bedside train features --shots N` would, but the points share their reading, which is most of the work.
 */
import type { Document } from '../../src/data/document.ts';
import {
  phraseEncoder,
  trainSetFit,
  type Classifier,
} from '../../src/tasks/features/classifier.ts';
import { decide } from '../../src/tasks/features/decide.ts';
import { answersIn, findingsOf } from '../../src/tasks/features/extractor.ts';
import { examplesFor } from '../../src/tasks/features/fit.ts';
import { truthOf } from '../../src/tasks/features/labels.ts';
import { featuresOptions } from '../../src/tasks/features/options.ts';
import { planFeatures } from '../../src/tasks/features/plan.ts';
import { scoreCells, type Cell } from '../../src/tasks/features/scores.ts';
import { readerOn } from '../../src/tasks/features/task.ts';
import { taggersOf } from '../../src/tasks/features/text/pieces.ts';
import { BREAST, brief, readReports, type Study } from './study.ts';

const SHOTS = [50, 0, 5, 10, 20, 100];
const carryOn = (): Promise<void> => Promise.resolve();

export async function curve(study: Study): Promise<void> {
  const [train, test, reviewed] = await Promise.all(
    ['train', 'test', 'reviewed'].map((name) => readReports(study, `tcga-breast/${name}.csv`)),
  );
  const options = featuresOptions.parse(BREAST);
  const plans = await Promise.all(SHOTS.map((shots) => planFeatures(train, { ...options, shots })));
  const taggers = taggersOf(plans[0].pack);
  const { checkpoint, release } = await study.engine.hold(options.model);
  const reader = await readerOn({ checkpoint }, options);
  const base = phraseEncoder(checkpoint);
  const all = [...new Set([...test, ...reviewed, ...plans.flatMap((plan) => plan.train)])];
  const read = await answersIn(reader, taggers, all, carryOn);
  const trained = new Map<string, Classifier>();

  const cellsOf = async (f: number, taught: Document[], scored: Document[]): Promise<Cell[]> => {
    const tagger = taggers[f];
    const { feature } = tagger;
    const answers = (some: Document[]): (typeof read)[0] =>
      some.map((own) => read[f][all.indexOf(own)]);
    const truths = scored.map((own) => truthOf(tagger, BREAST.feature, own));
    if (truths.every((truth) => truth === undefined)) return [];
    const examples = await examplesFor(tagger, base, BREAST.feature, taught, answers(taught));
    const key = JSON.stringify(examples);
    const classifier =
      trained.get(key) ??
      (await trainSetFit(base, examples, feature.classes.length + 1, options.seed, carryOn));
    trained.set(key, classifier);
    const findings = await findingsOf(feature, classifier, answers(scored));
    return truths.flatMap((truth, i) => {
      const { value } = decide(feature, findings[i], options);
      return truth === undefined ? [] : { feature: feature.name, truth, value, group: String(i) };
    });
  };

  for (const [i, shots] of SHOTS.entries()) {
    for (const [file, scored] of Object.entries({
      test,
      ...([0, 50].includes(shots) && { reviewed }),
    })) {
      const cells: Cell[] = [];
      for (const f of taggers.keys()) cells.push(...(await cellsOf(f, plans[i].train, scored)));
      study.record({ shots, file, ...brief(scoreCells(cells, scored.length)) });
    }
  }
  for (const own of [...trained.values(), reader.head]) own.dispose();
  release();
}
