/** Tells a file's or a folder's format by its content, and opens it. Heavy readers load on demand. */
import { UserError } from '../../errors.ts';
import { openAnnotated } from '../annotations/open.ts';
import type { Report } from '../annotations/types.ts';
import { readHead } from '../decode.ts';
import type { Document } from '../document.ts';
import { PASTED } from '../pasted.ts';
import type { DataFile, DataFolder, DataSource, Table, Where } from '../table.ts';
import { isDelimited, openDelimited } from './delimited.ts';
import { openFhir } from './fhir.ts';
import { JSON_START, openJson } from './json.ts';
import { isNoteFile, NOTE_FILE, openNote, openNotes, openPasted } from './notes.ts';
import { joinParts, type Part } from './parts.ts';
import { openRecords } from './records.ts';
import { readContent } from './signature.ts';
import { isClutter, openZip, unzipFolder } from './zip.ts';

/** Annotated formats have no columns to choose, and give their documents ready made. */
export interface Corpus {
  format: string;
  documents(): AsyncIterable<Document>;
}

export interface Opening {
  /** Column names that the caller expects. */
  hints: readonly string[];
  sheet?: string;
  /** Notes are known to have lists of labels. */
  several?: boolean;
  report: Report;
  where: Where;
  /** The only file of a folder or a zip is being opened. */
  nested?: boolean;
}

const FHIR = /"resourceType"\s*:\s*"[A-Z]/;
const JSON_FILE = /\.(nd)?jsonl?$/i;
const TABLE_FILE = /\.(csv|tsv|xlsx|parquet|(nd)?jsonl?|zip)$/i;
const PLAIN_FILE = /\.(txt|text|md)$|(^|[/\\])[^./\\]*$/i;
const NOT_PLAIN_FILE = /\.(docx?|pdf|xlsx?|parquet|zip|(nd)?jsonl?)$/i;

export function openSource(source: DataSource, opening: Opening): Promise<Table | Corpus> {
  return 'files' in source ? openFolder(source, opening) : openFile(source, opening);
}

async function openFile(file: DataFile, opening: Opening): Promise<Table | Corpus> {
  const content = await readContent(file);
  switch (content.kind) {
    case 'text':
      return openText(file, content.head, opening);
    case 'pdf':
      return openNote(file, 'pdf');
    case 'parquet':
      return (await import('./parquet.ts')).openParquet(file);
    case 'zip': {
      const zip = await openZip(file);
      if (zip.kind === 'word') return openNote(file, 'docx');
      if (zip.kind === 'archive') return openFolder(await unzipFolder(file.name, zip), opening);
      const { openWorkbook } = await import('./excel.ts');
      return openWorkbook(file.name, zip, opening);
    }
  }
}

async function openText(file: DataFile, head: string, opening: Opening): Promise<Table | Corpus> {
  const { name } = file;
  const { hints, report } = opening;
  const fhir = isFhir(head) && (await openFhir(name, [file]));
  if (fhir) return fhir;
  const corpus = await openAnnotated({ name, files: [file] }, report, opening.several);
  if (corpus) return corpus;
  if (JSON_START.test(head)) return openRecords(name, await openJson(file));
  // Any text is a table of one column, so here alone the name has a say.
  const plain = PLAIN_FILE.test(name);
  if (!(plain || NOT_PLAIN_FILE.test(name)) || isDelimited(head, hints)) {
    return openDelimited(file, head, hints);
  }
  if (plain) return name === PASTED ? openPasted(file) : openNote(file, 'text');
  throw new UserError(
    `${name} holds plain text, not what its name says; export it again, or end its name in .txt if it is one note.`,
  );
}

async function openFolder(whole: DataFolder, opening: Opening): Promise<Table | Corpus> {
  const { name } = whole;
  const { compare } = new Intl.Collator('en', { numeric: true });
  const files = whole.files
    .filter((file) => !isClutter(file.name))
    .sort((a, b) => compare(a.name, b.name));
  const folder = { name, files };
  const inside = (file: DataFile): DataFile => ({ ...file, name: `${name}/${file.name}` });
  if (files.length === 1 && !(NOTE_FILE.test(files[0].name) && files[0].name.includes('/'))) {
    // An archive within an archive would multiply the limit on unpacking.
    if (!opening.nested) return openFile(inside(files[0]), { ...opening, nested: true });
  }

  const resources: DataFile[] = [];
  for (const file of files.filter((each) => JSON_FILE.test(each.name)).map(inside)) {
    if (isFhir(await readHead(file))) resources.push(file);
  }
  const fhir = await openFhir(name, resources);
  if (fhir) {
    const others = files.length - resources.length;
    if (others > 0)
      opening.report.warn(
        `Only the FHIR files in ${name} were read, not its ${others} other${others > 1 ? 's' : ''}.`,
      );
    return fhir;
  }
  const corpus = await openAnnotated(folder, opening.report, opening.several);
  if (corpus) return corpus;
  if (files.some(({ name }) => isNoteFile(name))) return openNotes(folder);

  const tables = files.filter((file) => TABLE_FILE.test(file.name) && file.blob.size > 0);
  if (tables.length === 0) {
    throw new UserError(
      `${name} holds no .txt, .docx or .pdf files and no table; choose a folder or a zip of notes.`,
    );
  }
  const byItself = (file: DataFile): UserError =>
    new UserError(`${name} holds "${file.name}"; open one such file by itself.`);
  // As above, and whatever the inner archive is named.
  const archive = opening.nested ? tables[0] : tables.find((file) => /\.zip$/i.test(file.name));
  if (archive) throw byItself(archive);
  for (const file of files.filter((each) => each.blob.size > 0 && !TABLE_FILE.test(each.name))) {
    opening.report.skip(file.name, 'it is not a table');
  }
  const parts: Part[] = [];
  for (const file of tables) {
    const table = await openFile(inside(file), { ...opening, nested: true });
    if (tables.length === 1) return table;
    if ('documents' in table) throw byItself(file);
    parts.push({ name: file.name, table: (await table.complete?.()) ?? table });
  }
  return joinParts(name, parts);
}

function isFhir(head: string): boolean {
  return JSON_START.test(head) && FHIR.test(head);
}
