import type { Evidence } from '../../../tasks/types.ts';
import type { Flags } from '../flags.ts';
import { preparePerDocument } from '../per-document.ts';
import { withModel } from '../with-engine.ts';

export function predict(
  trained: string,
  path: string,
  flags: Flags & { out?: string; evidence?: boolean },
): Promise<void> {
  return withModel(trained, flags, async (model) => {
    const run = await preparePerDocument(path, flags, model.summary.columns);
    await run('Predicting', async (documents, monitor) => {
      const predictions = await model.predict(documents, monitor, { evidence: flags.evidence });
      return predictions.map(({ evidence, ...answer }, i) => ({
        ...answer,
        ...(evidence && { evidence: quoting(evidence, documents[i].text) }),
      }));
    });
  });
}

/** The output does not hold the note, so offsets alone would tell its reader nothing. */
function quoting(evidence: readonly Evidence[], text: string): (Evidence & { text: string })[] {
  const characters = [...text];
  return evidence.map((own) => ({ ...own, text: characters.slice(own.start, own.end).join('') }));
}
