/** Calibrates the transformer's logits, and mixes in the baseline's as far as held-out notes favour. */
import { calibrate } from '../../train/calibration.ts';
import { balancedCosts, isMultiLabel, logLoss, type Target } from '../../train/targets.ts';

/** What each model's logits are multiplied by before they are added. */
export interface Blend {
  readonly transformer: number;
  readonly baseline: number;
  /** Added to each label's logit: in the blend, and to read the transformer by itself. Multi-label only. */
  readonly offsets?: { readonly blended: Float32Array; readonly alone: Float32Array };
}

export const BASELINE_ALONE: Blend = { transformer: 0, baseline: 1 };

/** The logits for a document that neither model was trained on. */
export interface HeldOut {
  readonly transformer: Float32Array;
  readonly baseline: Float32Array;
  readonly label: Target;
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
  return baseline.map(
    (logit, i) =>
      blend.baseline * logit +
      blend.transformer * transformer[i] +
      (blend.offsets?.blended[i] ?? 0),
  );
}

export function unblended({ offsets }: Blend, transformer: Float32Array): Float32Array {
  return transformer.map((logit, i) => logit + (offsets?.alone[i] ?? 0));
}

/** The calibrated blend with the least log loss, which is steadier than F1. */
export function chooseBlend(heldOut: readonly HeldOut[], mayMix: boolean): Blend {
  if (heldOut.length < LEAST_HELD_OUT) return { transformer: 1, baseline: 0 };
  const truth = heldOut.map(({ label }) => label);
  const classes = heldOut[0].baseline.length;
  const multiLabel = isMultiLabel(truth);
  // Balancing independent labels would favour whichever blend overstates the rare ones.
  const costs = multiLabel
    ? new Array<number[]>(classes).fill(truth.map(() => 1))
    : balancedCosts(truth, classes);
  const mix = (blend: Blend): Float32Array[] =>
    heldOut.map(({ transformer, baseline }) => blended(blend, transformer, baseline));
  const own = calibrate(mix({ transformer: 1, baseline: 0 }), truth, classes);
  const alone = own.offsets.map((offset) => offset / Math.max(1, own.multiplier));

  const trials = (mayMix ? SHARES : [0]).map((share) => {
    const rough = { transformer: (1 - share) * own.multiplier, baseline: share };
    const { multiplier, offsets } = calibrate(mix(rough), truth, classes);
    const blend = {
      transformer: multiplier * rough.transformer,
      baseline: multiplier * rough.baseline,
      ...(multiLabel && { offsets: { blended: offsets, alone } }),
    };
    const loss = mix(blend).reduce(
      (sum, logits, i) => sum + logLoss(Float64Array.from(logits), truth[i], costs, i),
      0,
    );
    return { blend, loss };
  });
  return trials.reduce((best, trial) => (trial.loss < best.loss ? trial : best)).blend;
}

/**
 * A blend chosen on the frozen encoder, for use with the tuned one. Where the frozen one learned
 * nothing, the offsets alone would give every multi-label answer, whatever the adapter has learned.
 */
export function forTuned(blend: Blend): Blend {
  if (!blend.offsets) return blend;
  return { ...blend, transformer: Math.max(blend.transformer, 1 - blend.baseline) };
}
