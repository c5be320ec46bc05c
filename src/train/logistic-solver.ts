/** L-BFGS with a backtracking line search, for smooth convex losses. */
import { dot } from './logistic-math.ts';

/** Returns the loss at `point`, and writes its gradient. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

interface Step {
  readonly move: Float64Array;
  /** The change in the gradient. */
  readonly change: Float64Array;
  readonly curvature: number;
}

const MEMORY = 8;
const MAX_STEPS = 200;
const MAX_HALVINGS = 30;
/** Of the gradient's length, as a share of its length at the start. */
const TOLERANCE = 5e-4;

/** Starts from zero. */
export function minimise(objective: Objective, size: number): Float64Array {
  let point = new Float64Array(size);
  let gradient = new Float64Array(size);
  let loss = objective(point, gradient);
  const goal = TOLERANCE ** 2 * dot(gradient, gradient);
  const history: Step[] = [];
  for (let step = 0; step < MAX_STEPS && dot(gradient, gradient) > goal; step++) {
    const direction = ascent(gradient, history);
    const slope = dot(direction, gradient);
    const next = new Float64Array(size);
    const nextGradient = new Float64Array(size);
    for (let halvings = 0; ; halvings++) {
      if (halvings === MAX_HALVINGS) return point;
      const rate = 2 ** -halvings;
      next.set(point);
      const nextLoss = objective(addScaled(next, direction, -rate), nextGradient);
      if (nextLoss <= loss - 1e-4 * rate * slope) {
        loss = nextLoss;
        break;
      }
    }
    const move = addScaled(next.slice(), point, -1);
    const change = addScaled(nextGradient.slice(), gradient, -1);
    const curvature = dot(move, change);
    if (curvature > 0) history.unshift({ move, change, curvature });
    if (history.length > MEMORY) history.pop();
    point = next;
    gradient = nextGradient;
  }
  return point;
}

/** The two-loop recursion: the gradient times an estimate of the inverse Hessian. Newest first. */
function ascent(gradient: Float64Array, history: readonly Step[]): Float64Array {
  const rest = gradient.slice();
  const shares = history.map(({ move, change, curvature }) => {
    const share = dot(move, rest) / curvature;
    addScaled(rest, change, -share);
    return share;
  });
  const scale =
    history.length > 0
      ? history[0].curvature / dot(history[0].change, history[0].change)
      : 1 / Math.sqrt(dot(gradient, gradient));
  const direction = addScaled(new Float64Array(rest.length), rest, scale);
  for (let i = history.length - 1; i >= 0; i--) {
    const { move, change, curvature } = history[i];
    addScaled(direction, move, shares[i] - dot(change, direction) / curvature);
  }
  return direction;
}

function addScaled(target: Float64Array, source: Float64Array, scale: number): Float64Array {
  for (let i = 0; i < target.length; i++) target[i] += scale * source[i];
  return target;
}
