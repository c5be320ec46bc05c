/** What the user should know of a set of documents before training on it. */
import { labelsOf, type Document } from './document.ts';
import { countWords } from './words.ts';

export interface Summary {
  documents: number;
  unlabelled: number;
  /** Distinct patient ids; 0 without a patient column. */
  patients: number;
  /** The commonest first. A note with several labels counts under each. */
  labels: { label: string; count: number }[];
  /** Words in a document; all 0 when there are no documents. */
  words: { min: number; median: number; max: number; total: number };
  /** Documents whose text repeats an earlier one's, apart from space at its ends. */
  duplicates: number;
  /** One entry for each text that is labelled in more than one way. */
  conflicts: { ids: string[]; labels: string[] }[];
}

/** The same for copies. Rows that mark different pairs in one sentence are not copies. */
export function copyKey({ text, spans }: Document): string {
  const pair = spans?.length === 2 ? spans.map(({ start, end }) => ` ${start}-${end}`) : [];
  return text.trim() + pair.join('');
}

export function summarise(documents: readonly Document[]): Summary {
  const labels = new Map<string, number>();
  const patients = new Set<string>();
  const byText = new Map<string, Document[]>();
  let unlabelled = 0;
  for (const document of documents) {
    const { patient } = document;
    const own = labelsOf(document);
    if (!own) unlabelled++;
    for (const label of own ?? []) labels.set(label, (labels.get(label) ?? 0) + 1);
    if (patient !== undefined) patients.add(patient);
    const text = copyKey(document);
    if (!byText.get(text)?.push(document)) byText.set(text, [document]);
  }
  const lengths = Uint32Array.from(documents, ({ text }) => countWords(text)).sort();

  return {
    documents: documents.length,
    unlabelled,
    patients: patients.size,
    labels: [...labels]
      .map(([label, count]) => ({ label, count }))
      .sort((a, b) => b.count - a.count),
    words: {
      min: lengths.at(0) ?? 0,
      median: lengths.at(lengths.length >> 1) ?? 0,
      max: lengths.at(-1) ?? 0,
      total: lengths.reduce((sum, length) => sum + length, 0),
    },
    duplicates: documents.length - byText.size,
    conflicts: [...byText.values()]
      .filter((copies) => copies.length > 1 && disagree(copies))
      .map((copies) => ({
        ids: copies.map(({ id }) => id),
        labels: [...new Set(copies.flatMap((copy) => labelsOf(copy) ?? []))],
      })),
  };
}

export function disagree(copies: readonly Document[]): boolean {
  const ways = copies.flatMap((copy) => labelsOf(copy)?.toSorted().join('\n') ?? []);
  return new Set(ways).size > 1;
}
