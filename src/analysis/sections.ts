/** A comparison as text and tables, for the terminal and the app alike. */
import { count } from '../count.ts';
import { figure } from '../tasks/blocks.ts';
import type { Block, Section } from '../tasks/description.ts';
import type { ClusterScores } from './cluster-scores.ts';
import type { Comparison, ModelMeasures } from './compare.ts';

type Line = readonly [title: string, cell: (model: ModelMeasures) => string | undefined];

const ALREADY_READ =
  'A model that was adapted to these same notes has read the held-out ones too. That can flatter it here, most of all if it learned their labels. Confirm a gain on notes that it has not read.';

/** The last part of each name or path, unless that would make two alike. */
export function shortNames(names: readonly string[]): string[] {
  const short = names.map((name) => /[^/\\]+(?=[/\\]*$)/.exec(name)?.[0] ?? name);
  return new Set(short).size === short.length ? short : [...names];
}

export function describeSample({ documents, counts, labels, seed }: Comparison): string {
  const which =
    counts.measured < documents
      ? `a sample of ${counts.measured.toLocaleString('en')} of ${count(documents, 'note')} (seed ${seed}, labelled notes first)`
      : `all ${count(documents, 'note')}`;
  const classed = `, of which ${counts.labelled.toLocaleString('en')} have one of ${count(labels.length, 'label')}`;
  return `Measured on ${which}${labels.length > 0 ? classed : ''}.`;
}

export function sectionsOf({ models, counts }: Comparison): Section[] {
  const table = (lines: readonly Line[]): Block => [
    ['', ...shortNames(models.map(({ model }) => model))],
    ...lines
      .filter(([, cell]) => models.some((model) => cell(model) !== undefined))
      .map(([title, cell]) => [title, ...models.map((model) => cell(model) ?? '')]),
  ];
  const [{ probe, graph }] = models;
  const probed: Section = {
    title: 'Frozen probe',
    blocks: [
      `Macro-F1 on ${count(counts.probeTest, 'held-out note')} of a head on the unchanged model: the mean of ${count(probe[0]?.draws.length ?? 0, 'draw')} from ${count(counts.probePool, 'other note')}. Brackets hold 95% intervals, and a gain is over the first model on the same draws.`,
      table(probe.flatMap(({ shots }, i) => probeLines(shots, i))),
      ...(models.length > 1 ? [ALREADY_READ] : []),
    ],
  };
  return [
    ...(probe.length > 0 ? [probed] : []),
    {
      title: 'Similarity',
      blocks: [
        'Means over pairs of notes. Lower alignment means that notes with one label lie closer, and lower uniformity that all the notes spread more widely.',
        table([
          ['Cosine, any two notes', ({ cosine }) => cosine.all.toFixed(3)],
          ['Cosine within a label', ({ cosine }) => cosine.within?.toFixed(3)],
          ['Cosine between labels', ({ cosine }) => cosine.between?.toFixed(3)],
          ['Alignment', ({ alignment }) => alignment?.toFixed(3)],
          ['Uniformity', ({ uniformity }) => uniformity.toFixed(3)],
        ]),
      ],
    },
    {
      title: 'Clusters',
      blocks: [
        'k-means at the k with the highest silhouette. Clearer clusters have a higher silhouette and Calinski–Harabasz score, and a lower Davies–Bouldin score.',
        table([
          ['k-means: clusters', ({ clusters }) => String(clusters.k)],
          ...clusterLines('k-means', ({ clusters }) => clusters),
          ...clusterLines('Labels', ({ classes }) => classes),
        ]),
      ],
    },
    {
      title: 'Graph',
      blocks: [
        'Two notes are joined if their cosine reaches a percentile of all pairs. A lone note counts as a component, and the mean degree is that of the three largest.',
        table(graph.flatMap(({ percentile }, i) => graphLines(`${percentile}th percentile`, i))),
      ],
    },
  ];
}

function probeLines(shots: number, i: number): Line[] {
  const gain = ({ probe }: ModelMeasures): string | undefined => {
    const { overFirst } = probe[i];
    if (!overFirst) return undefined;
    return (
      (overFirst.gain < 0 ? '' : '+') + figure({ value: overFirst.gain, ...overFirst.interval }, 3)
    );
  };
  const title = `${count(shots, 'note')} a label`;
  return [
    [title, ({ probe }) => figure({ value: probe[i].macroF1, ...probe[i].interval })],
    [`${title}: gain`, gain],
  ];
}

function clusterLines(
  of: string,
  scores: (model: ModelMeasures) => ClusterScores | undefined,
): Line[] {
  return [
    [`${of}: silhouette`, (model) => scores(model)?.silhouette.toFixed(3)],
    [`${of}: Calinski–Harabasz`, (model) => scores(model)?.calinskiHarabasz.toFixed(1)],
    [`${of}: Davies–Bouldin`, (model) => scores(model)?.daviesBouldin.toFixed(3)],
  ];
}

function graphLines(at: string, i: number): Line[] {
  return [
    [`${at}: cosine`, ({ graph }) => graph[i].threshold.toFixed(3)],
    [`${at}: components`, ({ graph }) => `${graph[i].components} (${graph[i].isolated} lone)`],
    [`${at}: mean degree`, ({ graph }) => graph[i].meanDegree.toFixed(1)],
  ];
}
