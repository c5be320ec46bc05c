import { count } from '../../../count.ts';
import { openDataFile } from '../../data-file.ts';
import type { Flags } from '../flags.ts';
import { givenColumns } from '../options.ts';
import { readAll } from '../read.ts';
import { describeScores } from '../scores.ts';
import { print, say, showProgress } from '../terminal.ts';
import { withModel } from '../with-engine.ts';

export function evaluate(trained: string, path: string, flags: Flags): Promise<void> {
  return withModel(trained, flags, async (model) => {
    const needs = { label: true, remembered: model.summary.columns };
    const documents = await readAll(await openDataFile(path, givenColumns(flags), needs));
    const evaluation = await model.evaluate(documents, {
      onProgress: ({ fraction }) => showProgress('Scoring', fraction),
    });
    const unknown = Object.keys(evaluation.perLabel).filter(
      (label) => !model.summary.labels.includes(label),
    );
    if (unknown.length > 0) {
      say(
        `${path} has ${count(unknown.length, 'label')} that the model does not know; those notes count as wrong.`,
      );
    }
    print(
      flags.json
        ? JSON.stringify(evaluation)
        : describeScores({ ...evaluation, model: evaluation }, 'note', model.summary),
    );
  });
}
