import { pickFlags, type Flags } from '../flags.ts';
import { modelOptions } from '../options.ts';
import { preparePerDocument } from '../per-document.ts';
import { withEngine } from '../with-engine.ts';

/** Enough digits to give every 32-bit value back exactly. */
const FLOAT_DIGITS = 9;

export async function embed(path: string, flags: Flags & { out?: string }): Promise<void> {
  const run = await preparePerDocument(path, flags);
  const { model } = pickFlags(modelOptions, flags);
  await withEngine(flags, (engine) =>
    run('Embedding', async (documents, monitor) => {
      const texts = documents.map(({ text }) => text);
      return (await engine.embed(texts, model, monitor)).map((embedding, i) => ({
        id: documents[i].id,
        embedding: Array.from(embedding, (value) => Number(value.toPrecision(FLOAT_DIGITS))),
      }));
    }),
  );
}
