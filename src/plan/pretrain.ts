/** The time and the load of continued pre-training. */
import type { Config } from '../model/config.ts';
import { stepCost } from '../tasks/adapters.ts';
import { costsOf, sequenceWork, type Speeds } from '../tasks/costs.ts';
import { batchSizeOf, tokensANote, type PretrainSettings } from '../tasks/pretrain/options.ts';
import { batchTokens } from '../tensor/device.ts';
import { loadingSeconds } from './besides.ts';
import type { Load } from './memory.ts';
import type { Shape } from './shape.ts';

const MASKED_SHARE = 0.15;
/** DeCLUTR reads this many spans of a note, and predicts tokens only in the anchors. */
const SPANS = { count: 4, anchorShare: 0.6 };
/** At most. They are read before the steps and after them. */
const HELD_OUT = { notes: 64, tokens: 126 };
/** Merging the new weights and writing them each take about as long as loading the old. */
const LOADINGS = 3;
const ROUNDING = { notes: 8, tokens: 48, loadings: 3 };

/**
 * Seconds for each token that the steps read, and for what a run does only once.
 * @param corpus Its notes, and the tokens of a usual one.
 */
export function pretrainSeconds(
  config: Config,
  shape: Shape,
  speeds: Speeds,
  settings: PretrainSettings,
  { notes, noteTokens }: { notes: number; noteTokens: number },
): { token: number; once: number } {
  const { read, train, step } = costsOf(shape, speeds, { ...settings, promptLength: 0 });
  const { causal } = config.architecture;
  // The head is f32, and has a product each way.
  const predicting = ((causal ? 1 : MASKED_SHARE) * config.vocabulary * config.width) / speeds.f32;
  const [passages, share] =
    settings.objective === 'declutr' ? [SPANS.count, SPANS.anchorShare] : [1, 1];
  const tokens = Math.min(tokensANote(settings), noteTokens);
  const note =
    passages * train(Math.ceil(tokens / passages)) +
    2 * share * tokens * predicting +
    step / batchSizeOf(settings);
  const heldOut = Math.ceil(Math.min(HELD_OUT.tokens, noteTokens));
  const scoring =
    Math.min(HELD_OUT.notes, settings.holdout * notes) * (read(heldOut) + heldOut * predicting);
  const once = 2 * scoring + LOADINGS * loadingSeconds(config);
  return { token: note / tokens, once: once + roundingSeconds(config, shape, speeds) };
}

/** A base that may run in int8 has its rounding measured in both precisions, before and after. */
function roundingSeconds(config: Config, shape: Shape, { frozen, f32 }: Speeds): number {
  if (shape.precision !== 'int8') return 0;
  const work = ROUNDING.notes * sequenceWork(shape, ROUNDING.tokens) * stepCost(1);
  return 2 * work * (1 / frozen + 1 / f32) + ROUNDING.loadings * loadingSeconds(config);
}

export function pretrainLoad(settings: PretrainSettings): Load {
  const { method: adapter, layers } = settings;
  const step = batchSizeOf(settings) * tokensANote(settings);
  // Spans are compared across a whole step, so it is not cut into micro-batches.
  const pretraining = settings.objective === 'declutr' ? step : Math.min(step, batchTokens());
  return { needsBase: true, adapter, layers, pretraining };
}
