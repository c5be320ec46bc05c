/** The spans of a document, as a run's options name them. */
import type { Document } from '../../data/document.ts';
import type { LabelledRange } from '../../train/span-scores.ts';
import type { ConceptOptions } from './options.ts';

/** The column that says `lexicon` for a note whose spans nobody has checked. */
export const MARKED_BY = 'bedside_marked_by';

export type Naming = Pick<ConceptOptions, 'labelMap' | 'labels'>;

/** Such a note is learned from with care, and never scored on. */
export function isWeak({ metadata, spans }: Document): boolean {
  return spans !== undefined && metadata?.[MARKED_BY] === 'lexicon';
}

export function isChecked(document: Document): boolean {
  return document.spans !== undefined && !isWeak(document);
}

/** Under the names that the label map gives, and without those that it or `labels` drops. */
export function renamed<Span extends LabelledRange>(
  spans: readonly Span[],
  { labelMap = {}, labels }: Naming,
): Span[] {
  return spans.flatMap((span) => {
    const label = Object.hasOwn(labelMap, span.label) ? labelMap[span.label] : span.label;
    return label && (labels?.includes(label) ?? true) ? [{ ...span, label }] : [];
  });
}

/** What a model's own label is reported as, if at all. It may have its new name from training. */
export function reportedAs(label: string, { labelMap = {}, labels }: Naming): string | undefined {
  const isOld = Object.hasOwn(labelMap, label) && !Object.values(labelMap).includes(label);
  const name = isOld ? labelMap[label] : label;
  return name && (labels?.some((kept) => kept === name || kept === label) ?? true)
    ? name
    : undefined;
}

/** Of two spans that overlap, keeps the one that is listed first. The result is in the text's order. */
export function withoutOverlaps<Span extends LabelledRange>(spans: readonly Span[]): Span[] {
  const taken = new Uint8Array(spans.reduce((most, { end }) => Math.max(most, end), 0));
  return spans
    .filter(
      ({ start, end }) => !taken.subarray(start, end).includes(1) && taken.fill(1, start, end),
    )
    .sort((a, b) => a.start - b.start);
}
