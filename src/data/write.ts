/** The way out: writes documents as they come, in a form that `openData` reads back. */
import { ANNOTATION_FIELDS, annotationsToRecord } from './annotations/record.ts';
import { writeBrat, writeConll } from './annotations/write.ts';
import { labelsOf, type Document } from './document.ts';
import { writeZip } from './formats/zip-writer.ts';
import { nameKey, nameRank } from './names.ts';
import type { Warn } from './table.ts';
import { TABLE_FORMATS, writeTable } from './write-table.ts';

export { TABLE_FORMATS, writeTable, type TableFormat } from './write-table.ts';

export const DOCUMENT_FORMATS = [...TABLE_FORMATS, 'brat', 'conll'] as const;

export type DocumentFormat = (typeof DOCUMENT_FORMATS)[number];

/** A function must start from the top at each call: a table's columns take a pass of their own. */
export type Documents = readonly Document[] | (() => AsyncIterable<Document>);

type Row = Record<string, unknown>;

const OPTIONAL_ROLES = ['patient', 'date'] as const;
const FIELDS = ['id', 'text', 'label', 'labels', ...OPTIONAL_ROLES, ...ANNOTATION_FIELDS];

/** Yields the pieces of one file, which for brat is a zip. `warn` hears what the format cannot hold. */
export async function* writeDocuments(
  documents: Documents,
  format: DocumentFormat,
  warn: Warn = () => {},
): AsyncIterable<string | Uint8Array> {
  const read = typeof documents === 'function' ? documents : () => documents;
  async function* rows(toRow: (document: Document) => Row): AsyncGenerator<Row> {
    for await (const document of read()) yield toRow(document);
  }
  if (format === 'brat') yield* writeZip(writeBrat(read(), warn));
  else if (format === 'conll') yield* writeConll(read(), warn);
  else yield* writeTable(rows(format === 'jsonl' ? toRecord : await layOut(read())), format);
}

function toRecord(document: Document): Row {
  const { id, text, label, labels, patient, date, metadata } = document;
  return { id, text, label, labels, patient, date, ...annotationsToRecord(document), metadata };
}

/** Finds the columns that any document fills, and returns a function that makes a row of them. */
async function layOut(
  documents: AsyncIterable<Document> | Iterable<Document>,
): Promise<(document: Document) => Row> {
  // With a label column, even an empty one, no other column is taken for it on reading.
  const filled = new Set(['id', 'text', 'label']);
  const others = new Set<string>();
  for await (const document of documents) {
    const record = toRecord(document);
    for (const field of FIELDS) if (record[field] !== undefined) filled.add(field);
    for (const key of Object.keys(document.metadata ?? {})) others.add(key);
  }
  if (filled.has('labels')) filled.delete('label');
  const fields = FIELDS.filter((field) => filled.has(field));
  const mistakable = (key: string): boolean =>
    FIELDS.some((field) => nameKey(field) === nameKey(key)) ||
    OPTIONAL_ROLES.some((role) => !filled.has(role) && nameRank(key, role) < Infinity);
  const named = [...others].map((key) => [key, mistakable(key) ? `metadata.${key}` : key]);

  return (document) => {
    const record: Row = { ...toRecord(document), labels: labelsOf(document) };
    const metadata = new Map(Object.entries(document.metadata ?? {}));
    return Object.fromEntries([
      ...fields.map((field) => [field, record[field]]),
      ...named.map(([key, column]) => [column, metadata.get(key)]),
    ]) as Row;
  };
}
