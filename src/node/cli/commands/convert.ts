import { writeBrat } from '../../../data/annotations/write.ts';
import type { Document } from '../../../data/document.ts';
import { DOCUMENT_FORMATS, writeDocuments, type DocumentFormat } from '../../../data/write.ts';
import { UserError } from '../../../errors.ts';
import { count } from '../../../count.ts';
import { openDataFile } from '../../data-file.ts';
import { checkNewFolder } from '../../files.ts';
import type { Flags } from '../flags.ts';
import { givenColumns } from '../options.ts';
import { checkOutputFile, endingOf, writeOutputFile, writeOutputFolder } from '../output.ts';
import { sayWarnings } from '../read.ts';
import { print, say } from '../terminal.ts';

export async function convert(path: string, flags: Flags & { out: string }): Promise<void> {
  const { out } = flags;
  const { format, folder } = targetOf(out);
  await (folder ? checkNewFolder(out) : checkOutputFile(out, path));
  const data = await openDataFile(path, givenColumns(flags), { dates: true, everything: true });

  let documents = 0;
  async function* counted(): AsyncGenerator<Document> {
    documents = 0;
    for await (const document of data.documents()) {
      documents++;
      yield document;
    }
  }
  const losses: string[] = [];
  const warn = (loss: string): void => void losses.push(loss);
  if (folder) await writeOutputFolder(out, writeBrat(counted(), warn));
  else await writeOutputFile(out, writeDocuments(counted, format, warn));

  const warnings = [...data.warnings, ...losses];
  sayWarnings({ warnings, skipped: data.skipped });
  say(`Wrote ${count(documents, 'document')} to ${out}${format === 'brat' ? ', as brat' : ''}.`);
  if (flags.json) print(JSON.stringify({ format, documents, warnings, skipped: data.skipped }));
}

function targetOf(out: string): { format: DocumentFormat; folder: boolean } {
  const ending = /[/\\]$/.test(out) ? '' : endingOf(out);
  if (['', 'brat', 'zip'].includes(ending)) return { format: 'brat', folder: ending !== 'zip' };
  const format = DOCUMENT_FORMATS.find((name) => name === ending);
  if (format) return { format, folder: false };
  throw new UserError(
    `Cannot write ${out}; end --out in .jsonl, .csv, .tsv, .xlsx or .conll, or for brat name a folder or a .zip.`,
  );
}
