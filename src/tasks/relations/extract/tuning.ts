/** How the adapter, the prompts and the head learn spans, values and links. */
import * as tf from '@tensorflow/tfjs';
import type { Scalar } from '@tensorflow/tfjs';
import { Random } from '../../../random.ts';
import { indexRanges } from '../../../text/ranges.ts';
import { adapterParameters, stepCost } from '../../adapters.ts';
import { lengthOf } from '../../concepts/passages.ts';
import { rowsOf } from '../../concepts/reading.ts';
import type { Training } from '../../task.ts';
import { RELATION_METHODS, type RelationOptions } from '../options.ts';
import type { Mention } from '../types.ts';
import { ABSENT_CATEGORIES, stepsFor } from './budget.ts';
import { candidatesOf } from './candidates.ts';
import { linkLosses, spanLosses, type Linked, type Marked } from './losses.ts';
import { PROMPTS, type Network } from './network.ts';
import { isInside, overlapping, type Lesson, type Overlapping } from './passages.ts';

/** One pass over a passage. With an anchor it teaches only that span's links. */
interface Pass extends Marked {
  readonly category: number;
  readonly anchor?: Mention;
  readonly linked: readonly Linked[];
}

type Example = readonly Pass[];

export function tuning(
  network: Network,
  lessons: readonly Lesson[],
  options: RelationOptions,
): Training<Example> {
  const { encoder, habits, window, tensors } = network;
  const { checkpoint, adapter } = encoder;
  const { batchSize } = options;
  const random = new Random(options.seed + 1);
  const parts = lessons.map(partsOf);
  // Each epoch cuts the notes in new places, from single sentences up to full windows.
  const cut = (): Example[] =>
    lessons.flatMap(({ note }, i) =>
      Array.from(
        overlapping(note, window, habits.reach, (room) => random.below(room + 1)),
        (passage) => passesOver(network, parts[i](passage), passage, random),
      ),
    );
  const first = cut();
  function* examples(): Generator<Example, never> {
    for (let epoch = first; ; epoch = cut()) yield* random.shuffled(epoch);
  }
  const stream = examples();

  const total = (of: (example: Example) => number): number =>
    first.reduce((sum, example) => sum + of(example), 0);
  const tokens = total(([{ passage }]) => lengthOf(passage.tokens));
  const meanSpans = Math.max(1, total(([{ spans }]) => spans.length) / first.length);
  const characters = total(({ 0: { passage }, length }) => {
    const { note, words } = passage;
    return length * (note.ends[words.end - 1] - note.starts[words.start]);
  });

  const method = RELATION_METHODS[options.method];
  const learningRate = options.learningRate ?? ('rate' in method ? method.rate : 0);
  const [head, prompts] = [false, true].map((wanted) =>
    Object.entries(tensors).flatMap(([key, own]) =>
      key.startsWith(PROMPTS) === wanted ? own : [],
    ),
  );
  const lowest = prompts.length > 0 ? 0 : (adapter?.lowestLayer ?? checkpoint.config.layers);
  return {
    steps: stepsFor({ tokens, passages: first.length }, options),
    stepWork:
      ((batchSize * characters) / first.length) * stepCost(checkpoint.config.layers, lowest),
    parameters: [
      ...(adapter ? [adapterParameters(encoder, { ...options, learningRate })] : []),
      { tensors: head, rate: adapter ? RELATION_METHODS.head.rate : learningRate, decay: 0.01 },
      { tensors: prompts, rate: RELATION_METHODS.prefix.rate, decay: 0 },
    ].filter((group) => group.tensors.length > 0),
    nextBatch: () => Array.from({ length: batchSize }, () => stream.next().value),
    tokens: (example) => example.length * rowsOf(encoder, example[0].passage),
    losses(some, noise) {
      const sum = tf.addN(lossesOf(network, some.flat(), noise));
      // The passages are classified together, so they share the loss evenly.
      return tf.mul(sum, tf.fill([some.length], 1 / (meanSpans * some.length)));
    },
    dispose() {},
  };
}

/** The spans that lie in a passage, and the links that start from them. */
interface Part {
  readonly spans: readonly Mention[];
  readonly links: readonly { from: Mention; to: Mention; label: string }[];
}

function partsOf({ spans, relations }: Lesson): (passage: Overlapping) => Part {
  const links = relations.map(({ from, to, label }) => ({
    from: spans[from],
    to: spans[to],
    label,
  }));
  const spansNear = indexRanges(spans, (span) => span);
  const linksNear = indexRanges(links, ({ from }) => from);
  return (passage) => ({
    spans: spansNear(passage.words).filter((span) => isInside(span, passage)),
    links: linksNear(passage.words).filter(({ from }) => isInside(from, passage)),
  });
}

function passesOver(
  network: Network,
  { spans, links }: Part,
  passage: Overlapping,
  random: Random,
): Pass[] {
  const linked = candidatesOf(passage, spans, network.schema, network.allowed).map((own) => {
    const link = links.find(({ from, to }) => from === own.from && to === own.to);
    return { ...own, target: link ? 1 + network.labels.indexOf(link.label) : 0 };
  });
  if (!network.anchored) return [{ passage, spans, category: 0, linked }];

  const present = new Set(spans.map(({ label }) => network.categoryOf(label)));
  const absent = [...network.categories.keys()].filter((category) => !present.has(category));
  const categories = [...present, ...random.shuffled(absent).slice(0, ABSENT_CATEGORIES)];
  return [
    ...categories.map((category) => ({ passage, spans, category, linked: [] })),
    ...[...new Set(linked.map(({ from }) => from))].map((anchor) => ({
      ...{ passage, spans, anchor, category: network.categoryOf(anchor.label) },
      linked: linked.filter(({ from }) => from === anchor),
    })),
  ];
}

function lossesOf(network: Network, passes: readonly Pass[], noise: Random): Scalar[] {
  return [...network.categories.keys()].flatMap((category) =>
    [false, true].flatMap((isAnchored) => {
      const own = passes.filter(
        (pass) => pass.category === category && !!pass.anchor === isAnchored,
      );
      if (own.length === 0) return [];
      const seen = network.look(own, category, noise);
      const links = linkLosses(
        seen,
        own.map(({ linked }) => linked),
      );
      return isAnchored ? links : [...spanLosses(network, seen, own, category), ...links];
    }),
  );
}
