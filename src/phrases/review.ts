/** The confirm loop: from a survey and the decisions so far, what to ask next and what to suggest. */
import { UserError } from '../errors.ts';
import { DEFAULT_CHECKPOINT } from '../model/source.ts';
import { phraseKey, type PhraseDecision } from './bank.ts';
import type { LabelledPhrases } from './classifiers/teacher.ts';
import { Neighbours, referencesOf, type Neighbour, type Wording } from './neighbours.ts';
import { excerptsOf, queueOf, type Excerpt, type Waiting } from './queue.ts';
import { Ranker } from './ranker.ts';
import type { Survey } from './survey.ts';
import { curveOf, labelFrom, type ThresholdCurve } from './threshold.ts';
import { majorityOf, overlapsOf, type Overlap, type Votes } from './votes.ts';

export interface Proposal extends Wording {
  /** Mentions in the survey's notes that a decision would change. */
  readonly count: number;
  /** That it is a whole concept. */
  readonly chance: number;
  /** The label that the lexicon gives it: it is here because that may be wrong. */
  readonly matched?: string;
  /** What most of the encoders say. Absent where they find nothing near enough, or disagree. */
  readonly label?: string;
  /** By the first encoder. */
  readonly nearest?: Neighbour;
  readonly votes: Votes;
  readonly excerpts: readonly Excerpt[];
}

export interface Voter {
  readonly model: string;
  readonly curve: ThresholdCurve;
  /** The one in use: the caller's, or else the curve's best. */
  readonly threshold?: number;
}

export interface Round {
  /** The most valuable first. */
  readonly proposals: readonly Proposal[];
  /** How many phrases wait, with those. */
  readonly waiting: number;
  readonly voters: readonly Voter[];
  /** Of the votes on the proposals that the lexicon lacks. */
  readonly overlaps: readonly Overlap[];
}

export interface RoundOptions {
  readonly size?: number;
  /** Also ask about the lexicon's doubtful matches. The default is to. */
  readonly matches?: boolean;
  /** The encoders that vote. The first also orders the queue. */
  readonly models?: readonly string[];
  /** By model, in place of its curve's best. */
  readonly thresholds?: Readonly<Record<string, number>>;
}

/** Gives unit vectors, as `Engine.embed` does. */
export type Embed = (texts: string[], model: string) => Promise<Float32Array[]>;

const SIZE = 100;

/** It keeps only what it could work out again, so taking back a decision is leaving it out. */
export class PhraseReview {
  private readonly indices: ReadonlyMap<string, number>;
  private readonly encoders = new Map<string, Neighbours>();
  private ranking?: { model: string; ranker: Ranker };

  constructor(
    readonly survey: Survey,
    private readonly embed: Embed,
  ) {
    this.indices = new Map(survey.candidates.map(({ key }, i) => [key, i]));
  }

  async round(
    decisions: readonly PhraseDecision[],
    {
      size = SIZE,
      matches = true,
      models = [DEFAULT_CHECKPOINT],
      thresholds = {},
    }: RoundOptions = {},
  ): Promise<Round> {
    if (models.length === 0) throw new UserError('Name at least one encoder to vote.');
    const queue = (await this.queue(decisions, models[0])).filter(
      ({ candidate }) => matches || candidate.matched === undefined,
    );
    const shown = queue.slice(0, size);
    const { decided, matched } = this.bank(decisions);
    const voters: Voter[] = [];
    for (const model of new Set(models)) {
      const neighbours = this.encoder(model);
      await neighbours.read([...decided, ...matched, ...shown.map(({ candidate }) => candidate)]);
      neighbours.useBank(referencesOf([...decided, ...matched]));
      const curve = curveOf(neighbours, decided);
      voters.push({
        model,
        curve,
        threshold: Object.hasOwn(thresholds, model) ? thresholds[model] : curve.best,
      });
    }
    const proposals = shown.map(({ candidate, chance, mentions }): Proposal => {
      const { key, text, meaning, matched } = candidate;
      const found = voters.map(({ model }) => this.encoder(model).nearest(candidate));
      const votes = found.map((nearest, i) => labelFrom(nearest, voters[i].threshold));
      return {
        key,
        text,
        meaning,
        count: mentions.length,
        chance,
        matched,
        label: majorityOf(votes),
        nearest: found[0],
        votes,
        excerpts: excerptsOf(this.survey.notes, mentions),
      };
    });
    const ballots = proposals
      .filter((each) => each.matched === undefined)
      .map(({ votes }) => votes);
    return { proposals, waiting: queue.length, voters, overlaps: overlapsOf(ballots) };
  }

  /** Every undecided phrase, the most valuable first. */
  async queue(
    decisions: readonly PhraseDecision[],
    model = DEFAULT_CHECKPOINT,
  ): Promise<Waiting[]> {
    const { candidates } = this.survey;
    if (this.ranking?.model !== model) {
      const neighbours = this.encoder(model);
      await neighbours.read(candidates);
      const vectors = candidates.map((candidate) => neighbours.vectorOf(candidate));
      this.ranking = { model, ranker: new Ranker(candidates, vectors) };
    }
    const verdicts = new Map<number, boolean>();
    for (const { text, label } of decisions) {
      const index = this.indices.get(phraseKey(text));
      if (index !== undefined) verdicts.set(index, label !== null);
    }
    return queueOf(this.survey, this.ranking.ranker, verdicts);
  }

  /** What is known of phrases. Of two decisions on one, the later stands. */
  bank(decisions: readonly PhraseDecision[]): LabelledPhrases {
    const { candidates } = this.survey;
    const latest = new Map(decisions.map((decision) => [phraseKey(decision.text), decision]));
    return {
      decided: [...latest].map(([key, { text, label }]) => {
        const index = this.indices.get(key);
        const known = index === undefined ? undefined : candidates[index];
        return { key, text: known?.text ?? text, meaning: known?.meaning, label };
      }),
      matched: candidates.flatMap(({ key, text, meaning, matched }) =>
        matched === undefined || latest.has(key) ? [] : { key, text, meaning, label: matched },
      ),
    };
  }

  private encoder(model: string): Neighbours {
    const neighbours =
      this.encoders.get(model) ?? new Neighbours((texts) => this.embed(texts, model));
    this.encoders.set(model, neighbours);
    return neighbours;
  }
}
