/** The way in for annotated data: tells the format by content, and streams its documents. */
import { isUserError, UserError } from '../../errors.ts';
import { readHead } from '../decode.ts';
import type { Document } from '../document.ts';
import { labelKey, labelSpeller, spellAll } from '../labels.ts';
import type { DataFile } from '../table.ts';
import { listNames } from '../words.ts';
import { BRAT } from './brat.ts';
import { CONLL } from './conll.ts';
import { DOCCANO } from './doccano.ts';
import type { Format } from './format.ts';
import { I2B2 } from './i2b2.ts';
import { LABEL_STUDIO } from './label-studio.ts';
import { PUBTATOR } from './pubtator.ts';
import { SQUAD } from './squad.ts';
import { extensionOf, lacksText, readStandoff, stemOf } from './standoff.ts';
import type { Report } from './types.ts';

export interface AnnotatedData {
  format: string;
  /** Streams from the top at each call, and reports again what it skips. */
  documents(): AsyncIterable<Document>;
}

type Read = (report: Report) => AsyncIterable<Document>;

const STANDOFFS = [BRAT, I2B2];
const FORMATS = [SQUAD, LABEL_STUDIO, DOCCANO, PUBTATOR, CONLL];

/** Left by operating systems, editors and brat itself. */
const HIDDEN = /(^|\/)(\.[^./]|__MACOSX\/|(thumbs\.db|desktop\.ini)$)/i;
const NOTE_EXTENSIONS = ['.txt', '.docx', '.pdf'];
/** A folder of 100,000 plain notes must not be read through to learn that it is one. */
const FILES_TRIED = 8;

/**
 * `undefined` if the source is not annotated data. Each file's name is its path in the source.
 * With `several`, notes get lists of labels even if none has more than one.
 */
export async function openAnnotated(
  source: { name: string; files: readonly DataFile[] },
  report: Report,
  several = false,
): Promise<AnnotatedData | undefined> {
  const files = source.files
    .filter(({ name }) => source.files.length === 1 || !HIDDEN.test(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const opened = (format: string, read: Read): AnnotatedData => ({
    format,
    documents: () => finish(source.name, read, report, several),
  });

  const extensions = new Set(files.map(extensionOf));
  const standoff = STANDOFFS.find((each) => extensions.has(each.extensions[0]));
  if (standoff && files.length > 1) {
    if (!extensions.has('.txt')) throw lacksText(source.name, standoff);
    return opened(standoff.format, (to) => readStandoff(standoff, files, to));
  }

  const isNote = (file: DataFile): boolean => NOTE_EXTENSIONS.includes(extensionOf(file));
  const others = files.filter((file) => !isNote(file));
  const found = new Set<Format>();
  for (const file of [
    ...others.slice(0, FILES_TRIED),
    ...files.filter(isNote).slice(0, FILES_TRIED),
  ]) {
    const head = await headOf(file);
    const alone = files.length === 1 && STANDOFFS.find(({ signature }) => signature.test(head));
    if (alone) throw lacksText(source.name, alone);
    const format = FORMATS.find((each) => each.recognises(head));
    if (format) found.add(format);
  }
  if (found.size > 1) {
    const names = listNames([...found].map(({ format }) => format));
    throw new UserError(`${source.name} mixes the formats ${names}; choose one of its files.`);
  }
  const [format] = found;
  return format && opened(format.format, (to) => readFiles(format, files, to));
}

/** What is not text is for another reader to take or refuse. */
async function headOf(file: DataFile): Promise<string> {
  try {
    return await readHead(file);
  } catch (error) {
    if (isUserError(error)) return '';
    throw error;
  }
}

async function* readFiles(
  { format, recognises, read }: Format,
  files: readonly DataFile[],
  report: Report,
): AsyncGenerator<Document> {
  for (const file of files) {
    const head = await headOf(file);
    let position = 0;
    const nextId = (): string => `${files.length > 1 ? `${stemOf(file)}-` : ''}${++position}`;
    if (recognises(head)) yield* read(file, { head, report, nextId });
    else report.skip(file.name, `it is not in the format of the other files, ${format}`);
  }
}

async function* finish(
  name: string,
  read: Read,
  report: Report,
  several: boolean,
): AsyncGenerator<Document> {
  const spell = labelSpeller([], report.warn);
  let firstSkip: string | undefined;
  const skip: Report['skip'] = (place, reason) => {
    firstSkip ??= `${place}: ${reason}`;
    report.skip(place, reason);
  };
  let listed: boolean | undefined = several || undefined;
  let found = false;
  for await (const document of read({ warn: report.warn, skip })) {
    found = true;
    const { labels: written, ...rest } = document;
    const labels = written && spellAll(written, spell);
    if (labels && (listed ??= await anyHasSeveral(read))) yield { ...rest, labels };
    else yield labels?.length ? { ...rest, label: labels[0] } : rest;
  }
  if (!found) {
    throw new UserError(
      `${name} gave no notes (${firstSkip ?? 'it holds none'}); export it again.`,
    );
  }
}

/** The tools export a list of labels whether or not the project allowed a note several. */
async function anyHasSeveral(read: Read): Promise<boolean> {
  for await (const { labels = [] } of read({ warn() {}, skip() {} })) {
    if (new Set(labels.map(labelKey)).size > 1) return true;
  }
  return false;
}
