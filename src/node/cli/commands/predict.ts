import type { Flags } from '../flags.ts';
import { preparePerDocument } from '../per-document.ts';
import { withModel } from '../with-engine.ts';

export function predict(
  trained: string,
  path: string,
  flags: Flags & { out?: string },
): Promise<void> {
  return withModel(trained, flags, async (model) => {
    const run = await preparePerDocument(path, flags, model.summary.columns);
    await run('Predicting', async (documents, monitor) =>
      (await model.predict(documents, monitor)).map((prediction) => ({ ...prediction })),
    );
  });
}
