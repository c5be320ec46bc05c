/** What pre-training a large model costs on rented GPUs, by the equations of Zhou et al. */
import type { PlanConstants, PlanSizes } from './options.ts';

export interface RentedRun {
  readonly params: number;
  readonly tokens: number;
  readonly gigabytes: number;
  readonly gpuHours: number;
  readonly cost: number;
  /** With the GPUs working side by side. */
  readonly days: number;
  readonly kilowattHours: number;
  readonly carbonKg: number;
  /** With trials and restarts. */
  readonly projectCost: number;
}

/** Its own figures are those of the run that the sizes describe. */
export interface RentedPlan extends RentedRun {
  /** One size describes the best model to train from scratch, and two a model to continue. */
  readonly kind: 'scratch' | 'continued';
  /** Where a model, a corpus and a budget were all given. */
  readonly withinBudget?: boolean;
  /** The largest model, trained on the best amount of text, that keeps within every size. */
  readonly scratch: RentedRun;
  /** The one run or, from one size, a run for each of some usual models or corpora. */
  readonly continued: readonly RentedRun[];
}

const USUAL_PARAMS = [1.5e9, 7e9, 13e9, 33e9, 65e9];
const USUAL_GIGABYTES = [20, 100, 500, 1000, 5000, 10_000];

/** Undefined if no size is given. */
export function planRented(sizes: PlanSizes, constants: PlanConstants): RentedPlan | undefined {
  const { params, corpusGb, budget } = sizes;
  const { tokensPerGb, scalingSlope: slope, scalingIntercept: intercept } = constants;
  const run = (size: number, tokens: number): RentedRun => runOf(size, tokens, constants);
  const corpus = corpusGb && corpusGb * tokensPerGb;
  /** Parameters times tokens, to which the cost is proportional. */
  const affordable = budget && budget / run(1, 1).cost;

  const tokens = Math.min(
    params ? 10 ** ((Math.log10(params) - intercept) / slope) : Infinity,
    corpus ?? Infinity,
    affordable ? 10 ** ((Math.log10(affordable) - intercept) / (1 + slope)) : Infinity,
  );
  if (tokens === Infinity) return undefined;
  const best = 10 ** (slope * Math.log10(tokens) + intercept);
  // Going there and back by logarithms must not turn 7e9 into 6999999999.99.
  const scratch = run(params && best > params * (1 - 1e-9) ? params : best, tokens);

  const continuing = (size?: number, text?: number): RentedRun | undefined => {
    if (size && text) return run(size, text);
    if (size && affordable) return run(size, affordable / size);
    return text && affordable ? run(affordable / text, text) : undefined;
  };
  const own = continuing(params, corpus);
  if (own) {
    const verdict = params && corpus && budget ? { withinBudget: own.cost <= budget } : {};
    return { ...own, kind: 'continued', ...verdict, scratch, continued: [own] };
  }
  const continued = params
    ? USUAL_GIGABYTES.map((gigabytes) => run(params, gigabytes * tokensPerGb))
    : USUAL_PARAMS.flatMap((size) => continuing(size, corpus) ?? []);
  return { ...scratch, kind: 'scratch', scratch, continued };
}

function runOf(params: number, tokens: number, constants: PlanConstants): RentedRun {
  const { flopsPerParameter, passes, gpuFlops, gpuPrice, gpuWatts, pue } = constants;
  const gpuHours = (flopsPerParameter * params * tokens * passes) / gpuFlops;
  const cost = gpuHours * gpuPrice;
  const kilowattHours = (gpuHours * gpuWatts * pue) / 1000;
  return {
    params,
    tokens,
    gigabytes: tokens / constants.tokensPerGb,
    gpuHours,
    cost,
    days: gpuHours / 24 / constants.gpus,
    kilowattHours,
    carbonKg: kilowattHours * constants.carbonIntensity,
    projectCost: cost * constants.projectMultiple,
  };
}
