import { UserError } from '../../../errors.ts';
import { descriptionOf } from '../../../tasks/descriptions.ts';
import { answer } from '../../answers.ts';
import { hashModel, hashOptions } from '../../fingerprints.ts';
import { isBrat } from '../document-target.ts';
import { prepareRows } from '../per-document.ts';
import { predictBrat } from '../predict-brat.ts';
import { openSubjects, type SubjectFlags } from '../subjects.ts';
import { UnfinishedRows } from '../unfinished-rows.ts';
import { withModel } from '../with-engine.ts';

export async function predict(
  trained: string,
  path: string,
  flags: SubjectFlags & { out?: string; resume?: boolean },
): Promise<void> {
  const { out, resume = false, evidence = false, precision = 'auto' } = flags;
  if (resume && out === undefined) {
    throw new UserError(
      '--resume goes on with a file; give the --out of the run that was cut short.',
    );
  }
  await withModel(trained, flags, async (model, { files, changes }) => {
    const asked = await openSubjects(model.summary, path, flags);
    if (out !== undefined && isBrat(out) && descriptionOf(model.summary.task).marks) {
      if (resume) throw new UserError('Only a table can be resumed; leave --resume out for brat.');
      return predictBrat(model, asked, out);
    }
    const { read, inputs, warn } = asked;
    const unfinished =
      out === undefined
        ? undefined
        : new UnfinishedRows(out, resume, {
            model: hashModel(files),
            options: await hashOptions({ ...changes, evidence, precision }),
          });
    const run = await prepareRows(read, out, inputs, unfinished);
    warn();
    await run('Predicting', async (subjects, monitor, format) =>
      (await answer(model, subjects, { format, evidence }, monitor)).flat(),
    );
  });
}
