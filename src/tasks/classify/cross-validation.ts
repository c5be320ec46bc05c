/**
 * Reads each training note with a model that never saw its label, and does so again with ever fewer
 * labels to draw a learning curve. The head is fitted on embeddings from before the adapter trained:
 * those from after have seen every label, the wrong ones too.
 */
import type { Document } from '../../data/document.ts';
import { Random } from '../../random.ts';
import { byRarestLabel } from '../../train/balance.ts';
import { scoreClasses } from '../../train/metrics.ts';
import { labelsIn, probabilitiesOf, type Target } from '../../train/targets.ts';
import type { ClassPlan, CurvePoint, Reading } from './types.ts';
import type { Pause } from './baseline-terms.ts';
import type { FittedBaseline } from './baseline.ts';
import { BASELINE_ALONE, blended, chooseBlend, type Blend, type HeldOut } from './blend.ts';
import { sampleOf } from './budget.ts';
import { headLogits, type HeadFitter } from './head.ts';

/** Heads are fitted on, blends chosen on and the curve scored on at most this many notes. */
const MOST = { head: 2000, blend: 1000, curve: 1000 };
/** Probabilities in all of a run's readings. Past that, a sample of the notes is read. */
const MOST_PROBABILITIES = 4e6;
/** Each has half the notes of the next. */
const CURVE_POINTS = 5;
/** The first point has at least this many notes, in all and for each label. */
const CURVE_LEAST = { notes: 10, perLabel: 2 };

export interface Study {
  readonly plan: ClassPlan;
  /** These two are by training note, as are all indices here. */
  readonly targets: readonly Target[];
  readonly foldOf: readonly number[];
  readonly baseline: FittedBaseline;
  /** Absent for the baseline method. */
  readonly frozen?: Frozen;
  readonly mayMix: boolean;
  readonly seed: number;
}

export interface Frozen {
  /** Those that the run embedded, which in a large set is not all of them. */
  readonly notes: readonly number[];
  /** By note, with holes for the others. */
  readonly rows: readonly Float32Array[];
  readonly fit: HeadFitter;
}

export interface CrossValidation {
  readonly blend: Blend;
  readonly readings: Reading[];
  readonly curve: CurvePoint[];
}

export async function crossValidate(study: Study, pause: Pause): Promise<CrossValidation> {
  const { plan, targets, foldOf, baseline, frozen } = study;
  const random = new Random(study.seed);
  const all = [...targets.keys()];
  const embedded = frozen ? frozen.notes : all;
  const place = placeInLabel(targets, random);
  const reach =
    Float64Array.from(embedded, (i) => place[i])
      .sort()
      .at(MOST.head) ?? 1;

  /** Reads `notes`, each with the logits of models trained on a `share` of the notes outside its fold. */
  const read = async (notes: readonly number[], share: number): Promise<Trial> => {
    const trains = (i: number, fold: number): boolean => foldOf[i] !== fold && place[i] < share;
    const counted = share < 1 ? await baseline.refit(notes, trains) : baseline.outOfFold;
    const logits = counted.slice();
    if (!frozen) return { logits, blend: BASELINE_ALONE };
    const heldOut = new Map<number, HeldOut>();
    const telling: HeldOut[] = [];
    for (const fold of new Set(notes.map((i) => foldOf[i]))) {
      const seen = embedded.filter((i) => trains(i, fold) && place[i] < share * reach);
      const truth = seen.map((i) => targets[i]);
      const known = new Set(truth.flatMap(labelsIn));
      const rows = seen.map((i) => frozen.rows[i]);
      const head = frozen.fit(rows, truth);
      for (const i of notes.filter((i) => foldOf[i] === fold)) {
        const transformer = headLogits(head, frozen.rows[i]);
        const own = { transformer, baseline: counted[i], label: targets[i] };
        heldOut.set(i, own);
        // A head that lacks a note's label says nothing about one that knows it.
        if (labelsIn(own.label).every((label) => known.has(label))) telling.push(own);
      }
      await pause();
    }
    const blend = chooseBlend(sampleOf(telling, MOST.blend, random), study.mayMix);
    for (const [i, own] of heldOut) logits[i] = blended(blend, own.transformer, own.baseline);
    return { logits, blend };
  };

  const whole = await read(embedded, 1);
  const scored = wholeFolds(embedded, foldOf, random);
  const curve: CurvePoint[] = [];
  const least = Math.max(CURVE_LEAST.notes, CURVE_LEAST.perLabel * plan.labels.length);
  for (let share = 1; curve.length < CURVE_POINTS; share /= 2) {
    const sizes = [...new Set(scored.map((i) => foldOf[i]))].map(
      (fold) => all.filter((i) => foldOf[i] !== fold && place[i] < share).length,
    );
    const examples = Math.round(sizes.reduce((a, b) => a + b, 0) / sizes.length);
    if (examples < least || examples === curve.at(0)?.examples) break;
    const { logits } = share < 1 ? await read(scored, share) : whole;
    curve.unshift({ examples, ...scoreOf(study, scored, logits) });
  }

  const shown = sampleOf(all, Math.floor(MOST_PROBABILITIES / plan.labels.length), random);
  return {
    blend: whole.blend,
    readings: shown.map((i) => readingOf(plan.train[i], whole.logits[i], plan.multiLabel)),
    curve: curve.length > 1 ? curve : [],
  };
}

interface Trial {
  /** By note. The baseline's alone for one that was not embedded. */
  readonly logits: readonly Float32Array[];
  readonly blend: Blend;
}

export function readingOf({ id }: Document, logits: Float32Array, multiLabel: boolean): Reading {
  return { id, probabilities: [...probabilitiesOf(logits, multiLabel)] };
}

/** From 0 to under 1, so that the notes under any share keep the labels' proportions. */
function placeInLabel(targets: readonly Target[], random: Random): Float64Array {
  const place = new Float64Array(targets.length);
  for (const members of byRarestLabel(targets)) {
    random.shuffled(members).forEach((note, i) => (place[note] = i / members.length));
  }
  return place;
}

/** A sample from as few folds as can fill it, because every fold costs a fit at every point. */
function wholeFolds(notes: readonly number[], foldOf: readonly number[], random: Random): number[] {
  return random
    .shuffled(notes)
    .sort((a, b) => foldOf[a] - foldOf[b])
    .slice(0, MOST.curve);
}

function scoreOf(
  { plan, targets }: Study,
  notes: readonly number[],
  logits: readonly Float32Array[],
): Omit<CurvePoint, 'examples'> {
  const { labels, multiLabel, train } = plan;
  const names = notes.map((i) => labelsIn(targets[i]).map((label) => labels[label]));
  const { macroF1, intervals } = scoreClasses({
    labels,
    truth: multiLabel ? names : names.flat(),
    groups: notes.map((i) => train[i].patient),
    probabilities: notes.map((i) => probabilitiesOf(logits[i], multiLabel)),
  });
  return { score: macroF1, ...intervals.macroF1 };
}
