import { count } from '../../../count.ts';
import { NotesError } from '../../../errors.ts';
import type { TaskTypes } from '../../../tasks/description.ts';
import { descriptionOf } from '../../../tasks/descriptions.ts';
import type { Flags } from '../flags.ts';
import { readLabelled } from '../referrals.ts';
import { print, say, showProgress } from '../terminal.ts';
import { withModel } from '../with-engine.ts';
import { paragraphs } from '../words.ts';

export function evaluate(trained: string, path: string, flags: Flags): Promise<void> {
  return withModel(trained, flags, async (model) => {
    const { summary } = model;
    const { task, columns, labels } = summary;
    const description = descriptionOf(task);
    const { documents, referrals } = await readLabelled(task, path, flags, columns);
    const { scores } = await model
      .score(documents, { onProgress: ({ fraction }) => showProgress('Scoring', fraction) })
      .catch((error: unknown) => {
        throw error instanceof NotesError ? error.inFile(path) : error;
      });
    const evaluation: TaskTypes['evaluation'] = description.evaluation(scores);
    const unknown = Object.keys(evaluation.perLabel ?? {}).filter(
      (label) => !labels.includes(label),
    );
    if (unknown.length > 0) {
      say(
        `${path} has ${count(unknown.length, 'label')} that the model does not know; those count as wrong.`,
      );
    }
    print(
      flags.json
        ? JSON.stringify({ task, ...evaluation, referrals })
        : paragraphs(description.scoresText(scores, summary, referrals ? 'referral' : 'note')),
    );
  });
}
