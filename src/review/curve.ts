/** What a learning curve says about labelling more notes. */
import type { CurvePoint } from '../tasks/classify/types.ts';

/** A change in macro F1 too small to call a rise or a fall. */
const SLIGHT = 0.02;
/** A curve is level only if its intervals rule out a gain of this much. */
const USEFUL = 0.05;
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
  return gain > -SLIGHT && to.high - from.score < USEFUL ? 'level' : 'unclear';
}
