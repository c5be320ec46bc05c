/** The headline of each view, which the overview repeats. */
import { count } from '../../../count.ts';
import type { Band, Calibration } from '../../../review/calibration.ts';
import { listMixUps, type Counts } from '../../../review/mix-ups.ts';
import type { Suspect } from '../../../review/suspects.ts';
import { percent, whole } from '../../format.ts';
import { outOf } from '../words.ts';

const WORTH_TELLING = 5;

export function commonestError({ confusion, byLabel }: Counts, noun = 'note'): string {
  const flawless = `It made no errors on the test ${noun}s`;
  if (confusion) {
    const [worst, next] = listMixUps(confusion);
    if (!worst) return flawless;
    const [truth, given] = [confusion.labels[worst.truth], confusion.labels[worst.given]];
    if (worst.notes === 1 && next) return 'It made no mix-up more than once';
    return `It took “${truth}” for “${given}” in ${count(worst.notes, noun)}`;
  }
  const { label, missed, added } = byLabel.reduce((a, b) =>
    b.missed + b.added > a.missed + a.added ? b : a,
  );
  if (missed + added === 0) return flawless;
  if (missed === 0) return `It wrongly added “${label}” to ${count(added, noun)}`;
  const also = added > 0 ? `, and wrongly added it to ${whole(added)}` : '';
  return `It missed “${label}” in ${count(missed, noun)}${also}`;
}

export function bandName({ from, to }: Band): string {
  if (from === 0) return `under ${percent(to)}`;
  return to === 1 ? `${percent(from)} or more` : `${percent(from)} to ${percent(to)}`;
}

/** The surest answers, reaching down until they are enough to speak of. */
export function surestBand({ bands }: Calibration, multiLabel: boolean): string {
  const sum = { n: 0, right: 0 };
  for (const { from, n, right } of bands.toReversed()) {
    sum.n += n;
    sum.right += right;
    if (from === 0 || sum.n < WORTH_TELLING) continue;
    const outcome = multiLabel ? 'the label applied' : 'it was right';
    return `When it said ${percent(from)} or more, ${outcome} ${outOf(sum)} times`;
  }
  return 'It was seldom sure of an answer';
}

export function toCheck(open: number): string {
  return open === 0
    ? 'No label stands out as a mistake'
    : `${count(open, 'note')} may be labelled wrongly`;
}

export function listLabels(labels: readonly string[]): string {
  return labels.join(', ') || 'no label';
}

export function describeChange({ labels, suggested }: Suspect): string {
  const added = suggested.filter((label) => !labels.includes(label));
  const removed = labels.filter((label) => !suggested.includes(label));
  if (added.length === 0) return `Remove ${listLabels(removed)}`;
  return removed.length === 0 ? `Add ${listLabels(added)}` : `Change to ${listLabels(suggested)}`;
}
