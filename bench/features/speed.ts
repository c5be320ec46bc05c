/** Three features of each report, against the same checkpoint reading every window in PyTorch. */
import type { Document } from '../../src/data/document.ts';
import { USUAL_THRESHOLDS } from '../../src/tasks/features/options.ts';
import type { Feature, Pack } from '../../src/tasks/features/pack.ts';
import { openPack } from '../../src/tasks/features/packs.ts';
import { ANSWERING_CHECKPOINT } from '../../src/tasks/qa/options.ts';
import type { Answer } from '../../src/tasks/qa/types.ts';
import { startPython } from '../harness/python.ts';
import { timed } from '../shared/timed.ts';
import { BREAST, brief, readReports, withModel, type Study } from './study.ts';

interface Reference {
  load(model: string): Record<string, string>;
  ask(question: string, text: string): Answer;
}

/** The breast pack's first few features, as a file. */
async function receptors(count: number): Promise<{ features: Feature[]; pack: object }> {
  const whole = await openPack('breast');
  const pack: Pack = { ...whole, features: whole.features.slice(0, count) };
  return {
    features: pack.features,
    pack: { name: 'pack', blob: new Blob([JSON.stringify(pack)]) },
  };
}

/** Neither side's time has the loading of its model, and the peer's has no classifier. */
export async function speed(study: Study): Promise<void> {
  const files = ['test', 'reviewed'].map((name) => readReports(study, `tcga-breast/${name}.csv`));
  const reports = (await Promise.all(files)).flat().slice(0, study.reports);
  const { features, pack } = await receptors(3);
  const python = await startPython<Reference>(study, { file: 'qa.py', packages: ['transformers'] });
  const versions = await python.load(ANSWERING_CHECKPOINT);

  const answered = async (report: Document): Promise<Document> => {
    const lines: string[] = [];
    for (const { question, synonyms } of features) {
      const { text, score } = await python.ask(question, report.text);
      lines.push(`${synonyms[0]}: ${score < USUAL_THRESHOLDS.answerThreshold ? 'unknown' : text}.`);
    }
    return { ...report, text: lines.join('\n') };
  };
  const changes = { feature: { er: BREAST.feature.er } };
  await withModel(
    study,
    [],
    { pack },
    async (model) => {
      const ours = await timed(() => model.predict(reports));
      const peer = await timed(async () => {
        const all: Document[] = [];
        for (const report of reports) all.push(await answered(report));
        return all;
      });
      study.record({
        reports: reports.length,
        threads: study.threads,
        precision: model.summary.bases[0].precision,
        seconds: ours.seconds,
        peerSeconds: peer.seconds,
        share: ours.seconds / peer.seconds,
        accuracy: brief((await model.score(reports)).scores),
        // The peer's answers are given their classes by the same pack and classifiers.
        peerAccuracy: brief((await model.score(peer.value)).scores),
        ...versions,
      });
    },
    changes,
  );
}

/** A whole run on a pack of one feature, once the base model is loaded. */
export async function classifier(study: Study): Promise<void> {
  const { pack } = await receptors(1);
  const base = await study.engine.hold(ANSWERING_CHECKPOINT);
  const { seconds, value } = await timed(() => study.engine.train('features', [], { pack }));
  base.release();
  const parameters = value.summary.report.parameters?.trainable;
  study.record({ threads: study.threads, seconds, parameters });
}
