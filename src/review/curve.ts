/** What a learning curve says about labelling more notes. */
import type { CurvePoint } from '../tasks/types.ts';

/** A gain in macro F1 too small to be worth doubling the labels for. */
const SLIGHT = 0.02;
/** In a wider interval, a gain that is worth having could hide. */
const NARROW = 0.1;
const NEARLY_PERFECT = 0.95;

export interface Outlook {
  readonly trend: 'rising' | 'level' | 'top' | 'unclear';
  /** The last point, and the one with nearest to half its notes. */
  readonly from: CurvePoint;
  readonly to: CurvePoint;
}

export function readCurve(curve: readonly CurvePoint[]): Outlook | undefined {
  if (curve.length < 2) return undefined;
  const to = curve[curve.length - 1];
  const distance = ({ examples }: CurvePoint): number =>
    Math.abs(Math.log2(to.examples / examples) - 1);
  const from = curve.slice(0, -1).reduce((a, b) => (distance(b) < distance(a) ? b : a));
  return { trend: trendOf(from, to), from, to };
}

function trendOf(from: CurvePoint, to: CurvePoint): Outlook['trend'] {
  if (to.low >= NEARLY_PERFECT) return 'top';
  const gain = to.score - from.score;
  if (gain >= SLIGHT && to.score > from.high && to.low > from.score) return 'rising';
  return Math.abs(gain) < SLIGHT && to.high - to.low <= NARROW ? 'level' : 'unclear';
}
