import type { Document } from '../../../data/document.ts';
import { count } from '../../../count.ts';
import { openDataFile } from '../../data-file.ts';
import { checkTarget, writeTarget } from '../document-target.ts';
import type { Flags } from '../flags.ts';
import { givenColumns } from '../options.ts';
import { sayWarnings } from '../read.ts';
import { print, say } from '../terminal.ts';

export async function convert(path: string, flags: Flags & { out: string }): Promise<void> {
  const { out } = flags;
  const format = await checkTarget(out, path);
  const data = await openDataFile(path, givenColumns(flags), { dates: true, everything: true });

  let documents = 0;
  async function* counted(): AsyncGenerator<Document> {
    documents = 0;
    for await (const document of data.documents()) {
      documents++;
      yield document;
    }
  }
  const losses = await writeTarget(out, counted);

  const warnings = [...data.warnings, ...losses];
  sayWarnings({ warnings, skipped: data.skipped });
  say(`Wrote ${count(documents, 'document')} to ${out}${format === 'brat' ? ', as brat' : ''}.`);
  if (flags.json) print(JSON.stringify({ format, documents, warnings, skipped: data.skipped }));
}
