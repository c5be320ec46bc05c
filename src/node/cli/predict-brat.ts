/** `predict --out` for brat: each note's text, with what the model marks in it. */
import type { Document } from '../../data/document.ts';
import { descriptionOf, type TaskName } from '../../tasks/descriptions.ts';
import type { Model } from '../../tasks/engine.ts';
import { count } from '../../count.ts';
import { checkTarget, writeTarget } from './document-target.ts';
import { BATCH, batches } from './per-document.ts';
import type { Subjects } from './subjects.ts';
import { say, showProgress } from './terminal.ts';

export async function predictBrat<Name extends TaskName>(
  model: Model<Name>,
  subjects: Subjects,
  out: string,
): Promise<void> {
  await checkTarget(out, subjects.inputs[0]);
  const total = { documents: 0, characters: 0 };
  for await (const document of subjects.read()) {
    total.documents++;
    total.characters += document.text.length;
  }
  subjects.warn();

  async function* marked(): AsyncGenerator<Document> {
    let done = 0;
    for await (const { documents, characters: size } of batches(subjects.read(), BATCH)) {
      const predictions = await model.predict(documents, {
        onProgress: ({ fraction }) =>
          showProgress('Predicting', (done + fraction * size) / (total.characters || 1)),
      });
      done += size;
      for (const [i, { id, text }] of documents.entries()) {
        yield { id, text, ...descriptionOf(model.summary.task).marks?.(predictions[i]) };
      }
    }
  }
  (await writeTarget(out, marked)).forEach(say);
  say(`Wrote ${count(total.documents, 'document')} to ${out}, as brat.`);
}
