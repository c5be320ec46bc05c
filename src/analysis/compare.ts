/** Measures base models side by side, on the same notes. */
import { Random } from '../random.ts';
import type { Interval } from '../train/metrics-intervals.ts';
import { scoreClusters, type ClusterScores } from './cluster-scores.ts';
import { geometryOf, type Geometry } from './geometry.ts';
import { gramOf, type Breathe, type Gram } from './gram.ts';
import { graphStructures, type GraphStructure } from './graph.ts';
import { kMeans } from './k-means.ts';
import { Partition } from './partition.ts';
import { probeByShots, probeGain, type ProbeScore } from './probe.ts';
import type { Study } from './study.ts';

const MOST_CLUSTERS = 20;

export interface ModelMeasures extends Geometry {
  readonly model: string;
  readonly graph: readonly GraphStructure[];
  /** k-means, at the k of the highest silhouette. */
  readonly clusters: ClusterScores;
  readonly clustersByK: readonly ClusterScores[];
  /** The labels, scored as if they were clusters. */
  readonly classes?: ClusterScores;
  readonly probe: readonly (Omit<ProbeScore, 'resamples'> & {
    /** For every model but the first. */
    readonly overFirst?: { readonly gain: number; readonly interval: Interval };
  })[];
}

/** It holds counts, label names and figures, and nothing of any note. */
export interface Comparison {
  readonly documents: number;
  readonly counts: Readonly<Record<'measured' | 'labelled' | 'probePool' | 'probeTest', number>>;
  readonly seed: number;
  readonly labels: readonly string[];
  readonly models: readonly ModelMeasures[];
  readonly warnings: readonly string[];
}

/** Unit vectors of a study's notes, and of its labels' names. */
export type EmbedStudy = (model: string) => Promise<Record<'rows' | 'names', Float32Array[]>>;

export async function compareModels(
  study: Study,
  models: readonly string[],
  embed: EmbedStudy,
  breathe: Breathe = async () => {},
): Promise<Comparison> {
  const { notes, total, labels, classes, probe, options, warnings } = study;
  const labelled = classes.filter((own) => own >= 0);
  const measured: ModelMeasures[] = [];
  let first: ProbeScore[] | undefined;
  for (const model of models) {
    const { rows, names } = await embed(model);
    const gram = await gramOf(rows, breathe);
    const clustersByK = await clusterings(gram, new Random(options.seed), breathe);
    const scores = await runProbe(study, rows, names, breathe);
    const ofLabelled = gram
      .slice(0, labelled.length)
      .map((row) => row.subarray(0, labelled.length));
    measured.push({
      model,
      ...geometryOf(gram, classes),
      graph: graphStructures(gram),
      clusters: clustersByK.reduce((a, b) => (b.silhouette > a.silhouette ? b : a)),
      clustersByK,
      classes:
        labelled.length > labels.length
          ? scoreClusters(new Partition(ofLabelled, labelled))
          : undefined,
      probe: scores.map((score, i) => {
        const { shots, macroF1, interval, draws } = score;
        return { shots, macroF1, interval, draws, overFirst: first && probeGain(first[i], score) };
      }),
    });
    first ??= scores;
  }
  const counts = {
    measured: notes.length,
    labelled: labelled.length,
    probePool: probe?.pool.length ?? 0,
    probeTest: probe?.test.length ?? 0,
  };
  return { documents: total, counts, seed: options.seed, labels, models: measured, warnings };
}

async function clusterings(gram: Gram, random: Random, breathe: Breathe): Promise<ClusterScores[]> {
  const all: ClusterScores[] = [];
  for (let k = 2; k <= Math.min(MOST_CLUSTERS, gram.length - 1); k++) {
    all.push(scoreClusters(kMeans(gram, k, random)));
    await breathe();
  }
  return all;
}

async function runProbe(
  { notes, classes, probe, options }: Study,
  rows: readonly Float32Array[],
  names: readonly Float32Array[],
  breathe: Breathe,
): Promise<ProbeScore[]> {
  if (!probe) return [];
  const [pool, test] = [probe.pool, probe.test].map((part) => ({
    rows: part.map((i) => rows[i]),
    truth: part.map((i) => classes[i]),
    groups: part.map((i) => notes[i].patient),
  }));
  return probeByShots({ ...pool, names }, test, { ...options, shots: probe.shots, breathe });
}
