import { count } from '../count.ts';
import type { SkippedRow } from './read.ts';

const PLACES_NAMED = 5;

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
