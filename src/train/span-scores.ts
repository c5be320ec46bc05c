/** Scores for spans, each with its interval. The strict ones are seqeval's. */
import type { Range } from '../data/annotations/types.ts';
import { indexRanges } from '../text/ranges.ts';
import { dealBundles, intervalOf, resample, sumTallies } from './metrics-intervals.ts';
import type { Interval, LabelScores } from './metrics.ts';

export interface LabelledRange extends Range {
  readonly label: string;
}

export interface MarkedNote<Item = LabelledRange> {
  readonly truth: readonly Item[];
  readonly predicted: readonly Item[];
  /** A note with none stands alone. */
  readonly patient?: string;
}

export interface SpanScores {
  /** How many notes were scored. */
  n: number;
  /** The F1 of `strict`. */
  microF1: number;
  /** The mean strict F1 of the labels that were marked or predicted. */
  macroF1: number;
  /** Over all spans. One is correct if its label and both its ends are. */
  strict: LabelScores;
  /** One is correct if it overlaps a true span with its label, which no other has claimed. */
  overlap: LabelScores;
  /** Strict. */
  perLabel: Record<string, LabelScores>;
}

export interface Pairing<True, Predicted> {
  readonly exact: [True, Predicted][];
  /** With the same label, but other ends. */
  readonly overlapping: [True, Predicted][];
  readonly missed: True[];
  readonly spurious: Predicted[];
}

/** Puts each span in one pair at most, exact pairs first. A span that is listed twice counts once. */
export function pairSpans<True extends LabelledRange, Predicted extends LabelledRange>(
  truth: readonly True[],
  predicted: readonly Predicted[],
): Pairing<True, Predicted> {
  const [unmet, found] = [byIdentity(truth), byIdentity(predicted)];
  const pairing: Pairing<True, Predicted> = {
    exact: [],
    overlapping: [],
    missed: [],
    spurious: [],
  };
  for (const [key, span] of found) {
    const same = unmet.get(key);
    if (!same) continue;
    pairing.exact.push([same, span]);
    unmet.delete(key);
    found.delete(key);
  }
  // From left to right, each true span takes the first to end of those that it overlaps.
  const inOrder = [...found.values()].reverse().sort((a, b) => a.start - b.start);
  const touching = indexRanges(inOrder, (span) => span);
  const left = new Set(found.values());
  for (const span of [...unmet.values()].sort((a, b) => a.end - b.end)) {
    const partner = touching(span)
      .filter((own) => left.has(own) && own.label === span.label)
      .sort((a, b) => a.end - b.end)
      .at(0);
    if (partner) {
      pairing.overlapping.push([span, partner]);
      left.delete(partner);
    } else pairing.missed.push(span);
  }
  return { ...pairing, spurious: [...left] };
}

function byIdentity<Span extends LabelledRange>(spans: readonly Span[]): Map<string, Span> {
  return new Map(spans.map((span) => [`${span.start} ${span.end} ${span.label}`, span]));
}

/** A tally has these three counts in each row: strict, overlap, and then one for each label. */
const [SUPPORT, PREDICTED, CORRECT, FIELDS] = [0, 1, 2, 3];
const [STRICT, OVERLAP, FIRST_LABEL] = [0, 1, 2];
/** A patient's spans tend to fare alike, so they count as no more than this many independent ones. */
const SPANS_A_PATIENT = 4;

/** @param known The labels that `perLabel` starts with, even if no note has them. */
export function scoreSpans(
  notes: readonly MarkedNote[],
  known: readonly string[] = [],
): SpanScores {
  return scorePaired(notes, known, pairSpans);
}

/** The same scores for anything that has a label and can be right in part, such as a link. */
export function scorePaired<Item extends { readonly label: string }>(
  notes: readonly MarkedNote<Item>[],
  known: readonly string[],
  pair: (truth: readonly Item[], predicted: readonly Item[]) => Pairing<Item, Item>,
): SpanScores {
  const seen = notes.flatMap(({ truth, predicted }) => [...truth, ...predicted]);
  const labels = [...new Set([...known, ...seen.map(({ label }) => label)])];
  const rowOf = new Map(labels.map((label, i) => [label, FIRST_LABEL + i]));
  const size = FIELDS * (FIRST_LABEL + labels.length);
  const patients = [...new Set(notes.map(({ patient }, i) => patient ?? i))];
  const dealt = dealBundles(patients.length);
  const bundleOf = new Map(patients.map((patient, i) => [patient, dealt[i]]));

  const bundles = [new Float64Array(size)];
  notes.forEach(({ truth, predicted, patient }, i) => {
    const tally = (bundles[bundleOf.get(patient ?? i) ?? 0] ??= new Float64Array(size));
    const add = ({ label }: Item, ...fields: number[]): void => {
      for (const row of [STRICT, OVERLAP, rowOf.get(label) ?? 0]) {
        for (const field of fields) tally[row * FIELDS + field]++;
      }
    };
    const { exact, overlapping, missed, spurious } = pair(truth, predicted);
    for (const [span] of exact) add(span, SUPPORT, PREDICTED, CORRECT);
    for (const [span] of overlapping) add(span, SUPPORT, PREDICTED);
    tally[OVERLAP * FIELDS + CORRECT] += overlapping.length;
    for (const span of missed) add(span, SUPPORT);
    for (const span of spurious) add(span, PREDICTED);
  });

  const total = sumTallies(bundles);
  const resamples = resample(bundles, (sum) => sum);
  const scoresOf = (row: number): LabelScores => {
    const at = (field: number, tally = total): number => tally[row * FIELDS + field];
    /** The correct spans as a share of the mean of these counts. */
    const share = (...fields: number[]): { value: number; interval: Interval } => {
      const of = (tally: Float64Array): number =>
        (fields.length * at(CORRECT, tally)) / fields.reduce((sum, f) => sum + at(f, tally), 0);
      const value = of(total) || 0;
      const spans = Math.max(...fields.map((field) => at(field)));
      // One patient's resamples are all alike, and would pass for certainty.
      const behind = bundles.length > 1 ? Math.min(spans, SPANS_A_PATIENT * patients.length) : 1;
      return { value, interval: intervalOf(value, resamples.map(of), behind) };
    };
    const [precision, recall, f1] = [share(PREDICTED), share(SUPPORT), share(SUPPORT, PREDICTED)];
    return {
      support: at(SUPPORT),
      predicted: at(PREDICTED),
      correct: at(CORRECT),
      precision: precision.value,
      recall: recall.value,
      f1: f1.value,
      intervals: { precision: precision.interval, recall: recall.interval, f1: f1.interval },
    };
  };
  const strict = scoresOf(STRICT);
  const perLabel = labels.map((label, i) => [label, scoresOf(FIRST_LABEL + i)] as const);
  const present = perLabel.filter(([, { support, predicted }]) => support + predicted > 0);
  return {
    n: notes.length,
    microF1: strict.f1,
    macroF1: present.reduce((sum, [, { f1 }]) => sum + f1, 0) / present.length || 0,
    strict,
    overlap: scoresOf(OVERLAP),
    perLabel: Object.fromEntries(perLabel),
  };
}
