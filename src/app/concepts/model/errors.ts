/** Sorts a test note's differences from its true spans into kinds of error. */
import type { Range } from '../../../data/annotations/types.ts';
import type { ConceptReading } from '../../../tasks/concepts/types.ts';
import { pairSpans, type LabelledRange } from '../../../train/span-scores.ts';

export const KINDS = {
  missed: 'Missed',
  spurious: 'Wrongly marked',
  ends: 'Wrong ends',
  type: 'Wrong type',
};

export type Kind = keyof typeof KINDS;

/** Its range and label are those of the true span, if there is one. */
export interface SpanError extends LabelledRange {
  readonly kind: Kind;
  /** What the model marked in place of the true span. */
  readonly instead?: LabelledRange;
}

/** Each span is in one error at most. */
export function errorsOf({ truth, predicted }: Omit<ConceptReading, 'id'>): {
  right: LabelledRange[];
  errors: SpanError[];
} {
  const { exact, overlapping, missed, spurious } = pairSpans(truth, predicted);
  const untyped = (span: LabelledRange): LabelledRange & { span: LabelledRange } => ({
    ...span,
    label: '',
    span,
  });
  // Two true spans in one place would count as one without their types, so only the first is offered.
  const placeOf = ({ start, end }: Range): string => `${start} ${end}`;
  const offered = new Map(missed.toReversed().map((span) => [placeOf(span), untyped(span)]));
  const rest = pairSpans([...offered.values()], spurious.map(untyped));
  const mistyped = [...rest.exact, ...rest.overlapping].map((pair) => pair.map(({ span }) => span));
  const paired = new Set(mistyped.flat());
  const error = (
    kind: Kind,
    { start, end, label }: LabelledRange,
    instead?: LabelledRange,
  ): SpanError => ({
    kind,
    start,
    end,
    label,
    ...(instead && { instead }),
  });
  const errors = [
    ...missed.filter((span) => !paired.has(span)).map((span) => error('missed', span)),
    ...spurious.filter((span) => !paired.has(span)).map((span) => error('spurious', span)),
    ...overlapping.map(([span, instead]) => error('ends', span, instead)),
    ...mistyped.map(([span, instead]) => error('type', span, instead)),
  ];
  return { right: exact.map(([span]) => span), errors };
}
