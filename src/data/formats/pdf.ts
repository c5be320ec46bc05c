/** The text of a PDF, page by page. */
import { extractText, getDocumentProxy } from 'unpdf';
import { UserError } from '../../errors.ts';
import { readBytes, readTail } from '../decode.ts';
import { MAX_UNPACKED_BYTES } from '../limits.ts';
import { isBlank, type DataFile, type Warn } from '../table.ts';
import { parsing, tooLargeUnpacked } from './signature.ts';

const TAIL_BYTES = 2048;
/** A scanner or a fax machine stamps a line of text on the picture of a page. */
const STAMP_LENGTH = 100;
const PICTURE_SEARCH_BYTES = 1 << 25;

/** What PDF.js tells of a form's field, or of text typed over the page. */
interface Annotation {
  subtype: string;
  hidden?: boolean;
  fieldName?: string;
  alternativeText?: string;
  fieldValue?: string | string[] | null;
  options?: { exportValue: string; displayValue: string }[];
  checkBox?: boolean;
  radioButton?: boolean;
  exportValue?: string;
  buttonValue?: string;
  contentsObj?: { str: string };
}

export async function pdfText({ name, blob }: DataFile, warn: Warn): Promise<string> {
  if (blob.size > MAX_UNPACKED_BYTES) throw tooLargeUnpacked(name);
  let lostText = false;
  /** PDF.js asks this for files of its own, which are not shipped, and silently does without. */
  class BinaryDataFactory {
    fetch({ kind }: { kind: string }): Promise<never> {
      lostText ||= kind === 'cMapUrl';
      return Promise.reject(new Error('Not shipped.'));
    }
  }
  const options = { verbosity: 0, useWorkerFetch: false, BinaryDataFactory };
  const pages = await parsing(name, 'a PDF', async () => {
    // PDF.js would recover what it could of a cut-off file, and say nothing of the rest.
    if (!(await readTail(blob, TAIL_BYTES)).includes('%%EOF')) throw new Error('No end marker.');
    const pdf = await getDocumentProxy(await readBytes(blob, 0, blob.size), options);
    try {
      const { text } = await extractText(pdf);
      for (const index of text.keys()) {
        const annotations: Annotation[] = await (await pdf.getPage(index + 1)).getAnnotations();
        text[index] = [text[index], ...annotations.map(typedText)].filter(Boolean).join('\n');
      }
      return text;
    } finally {
      await pdf.loadingTask.destroy();
    }
  });
  if (lostText) {
    throw new UserError(
      `${name} has Chinese, Japanese or Korean text in an encoding that cannot be read; save it as .docx or .txt.`,
    );
  }
  const blank = pages.findIndex(isBlank);
  const stamped = pages.findIndex((page) => page.length < STAMP_LENGTH);
  if (pages.every(isBlank)) {
    throw new UserError(
      `${name} is a PDF with no text, as a scan is; run text recognition (OCR) on it first.`,
    );
  }
  if (blank >= 0) {
    warn(`Page ${blank + 1} of ${name} has no text; if it is a scan, its words were not read.`);
  } else if (
    stamped >= 0 &&
    /\/Subtype\s*\/Image/.test(await readTail(blob, PICTURE_SEARCH_BYTES))
  ) {
    warn(
      `Page ${stamped + 1} of ${name} has hardly any text; if it is a scan, its words were not read.`,
    );
  }
  return pages.filter((page) => !isBlank(page)).join('\n\n');
}

/** The answers on a form are no part of the page's own text. */
function typedText(annotation: Annotation): string {
  const { subtype, hidden, fieldValue, options } = annotation;
  if (subtype === 'FreeText') return annotation.contentsObj?.str ?? '';
  if (subtype !== 'Widget' || hidden) return '';
  const name = annotation.alternativeText || annotation.fieldName;
  if (annotation.checkBox) return `${fieldValue === annotation.exportValue ? '☒' : '☐'} ${name}`;
  if (annotation.radioButton && fieldValue !== annotation.buttonValue) return '';
  const answer = [fieldValue ?? []]
    .flat()
    .map((value) => options?.find((each) => each.exportValue === value)?.displayValue ?? value)
    .join(', ');
  return isBlank(answer) ? '' : `${name}: ${answer}`;
}
