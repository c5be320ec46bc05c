/** Calibrates the transformer's logits, and mixes in the baseline's as far as held-out notes favour. */
import { balancedWeights, softmaxInPlace } from '../../train/logistic-math.ts';
import { fitTemperature } from '../../train/logistic.ts';

/** What each model's logits are multiplied by before they are added. */
export interface Blend {
  readonly transformer: number;
  readonly baseline: number;
}

export const BASELINE_ALONE: Blend = { transformer: 0, baseline: 1 };

/** The logits for a document that neither model was trained on. */
export interface HeldOut {
  readonly transformer: Float32Array;
  readonly baseline: Float32Array;
  readonly label: number;
}

/** With fewer held-out documents, the head's own cautious probabilities stand. */
const LEAST_HELD_OUT = 12;

/** The baseline's possible shares. The transformer always keeps a say, or why run it? */
const SHARES = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

export function blended(
  blend: Blend,
  transformer: Float32Array,
  baseline: Float32Array,
): Float32Array {
  return baseline.map((logit, i) => blend.baseline * logit + blend.transformer * transformer[i]);
}

/** The calibrated blend with the least class-balanced log loss, which is steadier than F1. */
export function chooseBlend(heldOut: readonly HeldOut[], mayMix: boolean): Blend {
  if (heldOut.length < LEAST_HELD_OUT) return { transformer: 1, baseline: 0 };
  const truth = heldOut.map(({ label }) => label);
  const weights = balancedWeights(truth, heldOut[0].baseline.length);
  const mix = (blend: Blend): Float32Array[] =>
    heldOut.map(({ transformer, baseline }) => blended(blend, transformer, baseline));
  const own = fitTemperature(
    heldOut.map(({ transformer }) => transformer),
    truth,
  );

  const trials = (mayMix ? SHARES : [0]).map((share) => {
    const scale = fitTemperature(mix({ transformer: (1 - share) * own, baseline: share }), truth);
    const blend = { transformer: scale * (1 - share) * own, baseline: scale * share };
    const loss = mix(blend).reduce(
      (sum, logits, i) =>
        sum + weights[i] * (softmaxInPlace(Float64Array.from(logits)) - logits[truth[i]]),
      0,
    );
    return { blend, loss };
  });
  return trials.reduce((best, trial) => (trial.loss < best.loss ? trial : best)).blend;
}
