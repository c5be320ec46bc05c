import { loadTokenizer } from '../../../model/tokenizer.ts';
import { withSpecialTokens } from '../../../text/tokenizer.ts';
import { openCheckpoint } from '../../checkpoint.ts';
import type { Flags } from '../flags.ts';
import { modelOptions } from '../options.ts';
import { preparePerDocument } from '../per-document.ts';
import { showDownload } from '../terminal.ts';

export async function tokenize(path: string, flags: Flags & { out?: string }): Promise<void> {
  const run = await preparePerDocument(path, flags);
  const model = modelOptions.shape.model.parse(flags.model);
  const tokenizer = await loadTokenizer(
    await openCheckpoint(model, { tokenizerOnly: true, onDownload: showDownload }),
  );
  // Row by row: a batch's worth of offset pairs would outlive the young generation, and pile up.
  await run('Tokenizing', function* (documents) {
    for (const { id, text } of documents) {
      const { ids, offsets } = withSpecialTokens(tokenizer, tokenizer.encode(text));
      yield {
        id,
        ids: Array.from(ids),
        offsets: Array.from(ids, (_, i) => [offsets[2 * i], offsets[2 * i + 1]]),
      };
    }
  });
}
