/** Labels a corpus through the app's own session, with the true labels standing in for the user. */
import { Session } from '../../src/app/label/session.ts';
import { OpenProject } from '../../src/app/project/open-project.ts';
import { Suggester } from '../../src/labelling/suggester.ts';
import { Random } from '../../src/random.ts';
import { MemoryShelf } from '../../src/store/shelf.ts';
import { fitHead, headLogits } from '../../src/tasks/classify/head.ts';
import { scoreClasses, softmax } from '../../src/train/metrics.ts';
import type { Corpus, Example } from './corpus.ts';

export const ORDERS = ['suggested', 'random'] as const;
export type Order = (typeof ORDERS)[number];

/** @returns the notes in the order that they were labelled */
export async function simulate(
  { pool, classes, names }: Corpus,
  order: Order,
  seed: number,
  labels: number,
): Promise<Example[]> {
  const examples = new Random(seed).shuffled(pool);
  const info = { id: 'bench', name: 'Benchmark', created: 0, demo: false, stored: false };
  const project = new OpenProject(info, new MemoryShelf());
  await project.add(examples.map((_, i) => ({ id: String(i), text: String(i) })));
  const session = await Session.open(project);
  for (const name of classes)
    await session.act({ type: 'revise', revision: { type: 'add', name } });

  const suggester = new Suggester();
  classes.forEach((name, i) => suggester.vectors.set(name, names[i]));
  examples.forEach(({ vector }, position) => suggester.vectors.set(position, vector));

  const labelled: Example[] = [];
  while (labelled.length < labels && session.position !== undefined) {
    // As in the app, a refresh comes too late for the note that is on screen.
    const advice = order === 'suggested' && suggester.advise(session.lesson());
    if (advice) session.advise(advice);
    const example = examples[session.position];
    labelled.push(example);
    await session.act({ type: 'edit', edit: { type: 'choose', name: example.label } });
  }
  return labelled;
}

/** The macro-F1 of the linear head, the same learner for either order. */
export function score({ scored, classes, names }: Corpus, labelled: readonly Example[]): number {
  const rows = labelled.map(({ vector }) => vector);
  const head = fitHead({ rows, truth: labelled.map(({ label }) => classes.indexOf(label)), names });
  return scoreClasses({
    labels: classes,
    truth: scored.map(({ label }) => label),
    probabilities: scored.map(({ vector }) => softmax(headLogits(head, vector))),
  }).macroF1;
}
