/** An `--out` that takes whole documents: a file whose ending names its format, or a folder of brat. */
import { writeBrat } from '../../data/annotations/write.ts';
import type { Document } from '../../data/document.ts';
import { DOCUMENT_FORMATS, writeDocuments, type DocumentFormat } from '../../data/write.ts';
import { UserError } from '../../errors.ts';
import { checkNewFolder } from '../files.ts';
import { checkOutputFile, endingOf, writeOutputFile, writeOutputFolder } from './output.ts';

export function isBrat(out: string): boolean {
  return ['', 'brat', 'zip'].includes(endingOrFolder(out));
}

/** @param input The file being read, which the output must not replace. */
export async function checkTarget(out: string, input: string): Promise<DocumentFormat> {
  const format = formatOf(out);
  await (isFolder(out) ? checkNewFolder(out) : checkOutputFile(out, input));
  return format;
}

/** Gives a sentence on each thing that the format cannot hold. */
export async function writeTarget(
  out: string,
  documents: () => AsyncIterable<Document>,
): Promise<string[]> {
  const losses: string[] = [];
  const warn = (loss: string): void => void losses.push(loss);
  if (isFolder(out)) await writeOutputFolder(out, writeBrat(documents(), warn));
  else await writeOutputFile(out, writeDocuments(documents, formatOf(out), warn));
  return losses;
}

function formatOf(out: string): DocumentFormat {
  const format = isBrat(out) ? 'brat' : DOCUMENT_FORMATS.find((name) => name === endingOf(out));
  if (format) return format;
  throw new UserError(
    `Cannot write ${out}; end --out in .jsonl, .csv, .tsv, .xlsx or .conll, or for brat name a folder or a .zip.`,
  );
}

function isFolder(out: string): boolean {
  return isBrat(out) && endingOrFolder(out) !== 'zip';
}

function endingOrFolder(out: string): string {
  return /[/\\]$/.test(out) ? '' : endingOf(out);
}
