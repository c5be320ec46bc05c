/** A relations model as its callers see it, whichever form found the relations. */
import type { Document } from '../../data/document.ts';
import { listNames } from '../../data/words.ts';
import { NotesError } from '../../errors.ts';
import { jsonBytes } from '../../json.ts';
import { Job } from '../job.ts';
import type { Predictor, Scored } from '../task.ts';
import type { ModelFiles } from '../types.ts';
import type { Finder } from './form.ts';
import { graphOf } from './graph.ts';
import { predictionOf, settled } from './prediction.ts';
import { SCHEMA_FILE, type Schema } from './schema.ts';
import { scoreGraphs } from './scores.ts';
import type { Found, GraphScores, RelationPrediction, RelationTypes } from './types.ts';

export interface Parts {
  readonly schema: Schema;
  readonly finder: Finder;
  /** The dictionary that is saved with it. It may be the finder itself. */
  readonly shared?: Finder;
  /** With the rare phrases too. Only the run that made the model has it, to be scored beside. */
  readonly whole?: Finder;
}

export class RelationPredictor implements Predictor<RelationTypes> {
  constructor(
    private readonly parts: Parts,
    private readonly threshold = 0,
  ) {}

  async predict(documents: readonly Document[], job: Job): Promise<RelationPrediction[]> {
    const { schema, finder } = this.parts;
    const found = await finder.find(documents, job);
    return documents.map((document, i) =>
      predictionOf(document, settled(found[i], schema, this.threshold), schema),
    );
  }

  async evaluate(given: readonly Document[], job: Job): Promise<Scored<RelationTypes>> {
    const { schema, finder, shared, whole } = this.parts;
    const cases = finder.cases?.(given);
    const documents = cases?.map(({ document }) => document) ?? given;
    const truths = cases?.map(({ truth }) => truth) ?? given.map(graphOf);
    const types = new Set(truths.flatMap(({ spans }) => spans.map(({ label }) => label)));
    // A run's own few test notes may have none of its types by chance.
    if (shared && !whole && types.size > 0 && !schema.types.some((type) => types.has(type))) {
      throw new NotesError(
        (inFile) =>
          `No span${inFile} has one of the model's types (${listNames(schema.types)}); score it on notes marked with those.`,
      );
    }
    const score = (all: readonly Found[]): GraphScores =>
      scoreGraphs(
        documents.map(({ patient }, i) => ({ truth: truths[i], predicted: all[i], patient })),
        schema,
      );
    const settle = (all: Found[]): Found[] =>
      all.map((each) => settled(each, schema, this.threshold));
    const found = settle(await finder.find(documents, job));
    const rival = finder.baseline ?? whole?.find ?? (shared === finder ? undefined : shared?.find);
    // The work that the job expects is the model's alone.
    const quiet = new Job();
    const beside = rival && {
      baseline: score(settle(await rival(documents, quiet))),
      ...(shared && { dictionary: whole ? ('whole' as const) : ('saved' as const) }),
    };
    return {
      scores: { kind: schema.kind, model: score(found), ...beside },
      readings: documents.map(({ id }, i) => ({ id, truth: truths[i], predicted: found[i] })),
    };
  }

  signature(text: string): Promise<number[]> {
    return this.parts.finder.signature(text);
  }

  async save(): Promise<ModelFiles> {
    const { schema, finder, shared } = this.parts;
    return {
      [SCHEMA_FILE]: jsonBytes(schema),
      ...(await shared?.save()),
      ...(await finder.save()),
    };
  }

  dispose(): void {
    this.parts.finder.dispose?.();
  }
}
