/** Reading a file of notes on a command's behalf, with nothing skipped in silence. */
import { count } from '../../count.ts';
import type { Document } from '../../data/document.ts';
import type { DataSet, SkippedRow } from '../../data/read.ts';
import { say } from './terminal.ts';

const PLACES_NAMED = 5;

export async function readAll(data: DataSet): Promise<Document[]> {
  const documents: Document[] = [];
  for await (const document of data.documents()) documents.push(document);
  sayWarnings(data);
  return documents;
}

export function sayWarnings({ warnings, skipped }: Pick<DataSet, 'warnings' | 'skipped'>): void {
  [...warnings, ...describeSkipped(skipped)].forEach(say);
}

/** A sentence for each reason. */
export function describeSkipped(skipped: readonly SkippedRow[]): string[] {
  const byReason = new Map<string, string[]>();
  for (const { place, reason } of skipped) {
    if (!byReason.get(reason)?.push(place)) byReason.set(reason, [place]);
  }
  return Array.from(byReason, ([reason, places]) => {
    const noun = places.every((place) => /^(row|line) \d+$/.test(place)) ? 'row' : 'item';
    const more = places.length > PLACES_NAMED ? '; …' : '';
    return `Skipped ${count(places.length, noun)} (${places.slice(0, PLACES_NAMED).join('; ')}${more}: ${reason}).`;
  });
}
