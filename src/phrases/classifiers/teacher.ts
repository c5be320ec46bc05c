/**
 * Trains any of the phrase classifiers on a bank, and asks it for the categories of other phrases.
 * Rejections are left out: most are a matter of bounds, which a phrase does not show by itself.
 */
import { UserError } from '../../errors.ts';
import { Random } from '../../random.ts';
import type { Engine } from '../../tasks/engine.ts';
import { sampleOf } from '../../tasks/classify/budget.ts';
import type { Monitor } from '../../tasks/types.ts';
import {
  Neighbours,
  readingOf,
  referencesOf,
  type Labelled,
  type Neighbour,
  type Reference,
  type Wording,
} from '../neighbours.ts';
import { partOf } from '../progress.ts';

import { type Lesson, type PhraseClassifier } from './methods.ts';
import type { NetworkName } from './network.ts';
import type { TokenStates } from './token-states.ts';

export interface LabelledPhrases {
  readonly decided: readonly Labelled[];
  /** The lexicon's matches that nobody has judged, the most frequent first. */
  readonly matched: readonly Labelled[];
}

export interface Teaching {
  readonly engine: Engine;
  readonly model: string;
  readonly seed: number;
}

/** Bounds on the work. Many more matches than this would also drown the decisions. */
const MOST = { confirmed: 2000, matched: 400 };
const TUNING = { epochs: 3, holdout: 0, blend: 'never' };
/** The share of a network's progress that goes to reading the phrases, when it is the first. */
const READING = 0.3;

export class Teacher {
  readonly classes: readonly string[];
  private readonly references: readonly Reference[];
  private readonly lesson: Lesson;
  private states?: TokenStates;

  constructor(
    private readonly teaching: Teaching,
    { decided, matched }: LabelledPhrases,
    private readonly asked: readonly Wording[],
  ) {
    const confirmed = sampleOf(referencesOf(decided), MOST.confirmed, new Random(teaching.seed));
    this.references = [...confirmed, ...referencesOf(matched)];
    const all = this.references.slice(0, confirmed.length + MOST.matched);
    const classes = (this.classes = [...new Set(all.map(({ label }) => label))].sort());
    if (classes.length < 2) {
      throw new UserError('Too few phrases are of a second category; confirm some more first.');
    }
    this.lesson = {
      classes,
      examples: all.map((each) => ({
        text: readingOf(each),
        target: classes.indexOf(each.label),
      })),
      asked: asked.map(readingOf),
    };
  }

  /** A class for each phrase that was asked about. */
  async answers(method: PhraseClassifier, monitor: Monitor = {}): Promise<string[]> {
    if (method === 'similarity') return this.byNeighbour(monitor);
    return method === 'tuned' ? this.byTuning(monitor) : this.byNetwork(method, monitor);
  }

  private async byNeighbour(monitor: Monitor): Promise<string[]> {
    const { engine, model } = this.teaching;

    const neighbours = new Neighbours((texts) => engine.embed(texts, model, monitor));
    await neighbours.read([...this.references, ...this.asked]);
    neighbours.useBank(this.references);

    return this.asked.map((phrase) => (neighbours.nearest(phrase) as Neighbour).label);
  }

  private async byNetwork(name: NetworkName, monitor: Monitor): Promise<string[]> {
    const reading = this.states ? 0 : READING;
    const states = (this.states ??= await this.readStates(partOf(monitor, 0, reading)));
    const { answerByNetwork } = await import('./fit-network.ts');
    const { engine, seed } = this.teaching;
    const answers = await engine.attempt(
      (job) => {
        job.enter('training');
        return answerByNetwork(name, this.lesson, states, seed, job);
      },
      partOf(monitor, reading, 1),
    );
    return answers.map((answer) => this.classes[answer]);
  }

  private async readStates(monitor: Monitor): Promise<TokenStates> {
    const { readTokenStates } = await import('./token-states.ts');
    const { examples, asked } = this.lesson;
    const { engine, model } = this.teaching;
    const texts = [...examples.map(({ text }) => text), ...asked];
    return engine.withBase(
      model,
      (checkpoint, job) => {
        job.enter('reading');
        return readTokenStates({ checkpoint }, texts, job);
      },
      monitor,
    );
  }

  private async byTuning(monitor: Monitor): Promise<string[]> {
    const { engine, model, seed } = this.teaching;
    const { classes, examples, asked } = this.lesson;
    const documents = examples.map(({ text, target }, i) => ({
      id: String(i),
      text,
      label: classes[target],
    }));
    const options = { ...TUNING, model, seed };
    const { files } = await engine.train('classify', documents, options, partOf(monitor, 0, 0.9));
    // A stopped run hands back what it has learned, which would be no fair entry in a comparison.
    monitor.signal?.throwIfAborted();
    const tuned = (await engine.load(files)).as('classify');
    try {
      const phrases = asked.map((text, i) => ({ id: String(i), text }));
      return (await tuned.predict(phrases, partOf(monitor, 0.9, 1))).map(({ label }) => label);
    } finally {
      tuned.dispose();
    }
  }
}
