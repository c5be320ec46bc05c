import { count } from '../../../count.ts';
import type { Flags } from '../flags.ts';
import { readLabelled } from '../referrals.ts';
import { describeScores } from '../scores.ts';
import { print, say, showProgress } from '../terminal.ts';
import { withModel } from '../with-engine.ts';

export function evaluate(trained: string, path: string, flags: Flags): Promise<void> {
  return withModel(trained, flags, async (model) => {
    const { task, columns } = model.summary;
    const { documents, referrals } = await readLabelled(task, path, flags, columns);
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
        ? JSON.stringify({ ...evaluation, referrals })
        : describeScores(
            { ...evaluation, model: evaluation },
            referrals ? 'referral' : 'note',
            model.summary,
          ),
    );
  });
}
