/** The text of a PDF, page by page. */
import { extractText, getDocumentProxy } from 'unpdf';
import { UserError } from '../../errors.ts';
import { readBytes, readTail } from '../decode.ts';
import { MAX_UNPACKED_BYTES } from '../limits.ts';
import { isBlank, type DataFile, type Warn } from '../table.ts';
import { parsing, tooLargeUnpacked } from './signature.ts';

const TAIL_BYTES = 2048;

export async function pdfText({ name, blob }: DataFile, warn: Warn): Promise<string> {
  if (blob.size > MAX_UNPACKED_BYTES) throw tooLargeUnpacked(name);
  const pages = await parsing(name, 'a PDF', async () => {
    // PDF.js would recover what it could of a cut-off file, and say nothing of the rest.
    if (!(await readTail(blob, TAIL_BYTES)).includes('%%EOF')) throw new Error('No end marker.');
    const pdf = await getDocumentProxy(await readBytes(blob, 0, blob.size), { verbosity: 0 });
    try {
      return (await extractText(pdf)).text;
    } finally {
      await pdf.loadingTask.destroy();
    }
  });
  const blank = pages.findIndex(isBlank);
  if (pages.every(isBlank)) {
    throw new UserError(
      `${name} is a PDF with no text, as a scan is; run text recognition (OCR) on it first.`,
    );
  }
  if (blank >= 0) {
    warn(`Page ${blank + 1} of ${name} has no text; if it is a scan, its words were not read.`);
  }
  return pages.filter((page) => !isBlank(page)).join('\n\n');
}
