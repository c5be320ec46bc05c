/** Fits the weights that the queue starts from, on training notes. */
import type { Embed } from '../../src/phrases/review.ts';
import { readingOf } from '../../src/phrases/neighbours.ts';
import { surveyPhrases } from '../../src/phrases/survey.ts';
import { TRAIT_NAMES } from '../../src/phrases/traits.ts';
import { DEFAULT_CHECKPOINT } from '../../src/model/source.ts';
import { fitOffsets, withLikeness, type Case } from '../../src/phrases/ranker.ts';
import type { Find, Note } from './corpus.ts';
import { verdictOn } from './user.ts';

/** Rarer phrases are the many, but the head of the queue holds none. */
const LEAST_MENTIONS = 3;

export async function fitWeights(
  corpora: readonly (readonly Note[])[],
  find: Find,
  embed: Embed,
): Promise<Record<string, number>> {
  const cases: Case[] = [];
  for (const notes of corpora) {
    const { candidates } = await surveyPhrases(
      notes.map(({ text }) => text),
      find,
    );
    const traits = withLikeness(
      candidates,
      await embed(candidates.map(readingOf), DEFAULT_CHECKPOINT),
    );
    candidates.forEach((candidate, i) => {
      if (candidate.mentions.length < LEAST_MENTIONS) return;
      const row = Float32Array.from(TRAIT_NAMES, (name) => traits[i][name]);
      cases.push({ row, prior: 0, confirmed: verdictOn(candidate, notes) !== null });
    });
  }
  const weights = fitOffsets(cases, TRAIT_NAMES.length);
  return Object.fromEntries(TRAIT_NAMES.map((name, i) => [name, Number(weights[i].toFixed(1))]));
}
