/** The headline of each view, which the overview repeats. */
import { count } from '../../../count.ts';
import type { Band, Calibration } from '../../../review/calibration.ts';
import { listMixUps, type Counts } from '../../../review/mix-ups.ts';
import { percent } from '../../format.ts';
import { outOf, whole } from '../words.ts';

const FLAWLESS = 'It made no errors on the test notes';

export function commonestError({ confusion, byLabel }: Counts): string {
  if (confusion) {
    const [worst, next] = listMixUps(confusion);
    if (!worst) return FLAWLESS;
    const [truth, given] = [confusion.labels[worst.truth], confusion.labels[worst.given]];
    if (worst.notes === 1 && next) return 'It made no mix-up more than once';
    return `It took “${truth}” for “${given}” in ${count(worst.notes, 'note')}`;
  }
  const { label, missed, added } = byLabel.reduce((a, b) =>
    b.missed + b.added > a.missed + a.added ? b : a,
  );
  if (missed + added === 0) return FLAWLESS;
  return `It missed “${label}” in ${count(missed, 'note')}, and wrongly added it to ${whole(added)}`;
}

export function bandName({ from, to }: Band): string {
  if (from === 0) return `under ${percent(to)}`;
  return to === 1 ? `${percent(from)} or more` : `${percent(from)} to ${percent(to)}`;
}

export function surestBand({ bands }: Calibration, multiLabel: boolean): string {
  const band = bands[bands.length - 1];
  const outcome = multiLabel ? 'the label applied' : 'it was right';
  return `When it said ${bandName(band)}, ${outcome} ${outOf(band)} time${band.n === 1 ? '' : 's'}`;
}

export function toCheck(open: number): string {
  return open === 0
    ? 'No label stands out as a mistake'
    : `${count(open, 'note')} may be labelled wrongly`;
}
