/** Whether a model is right as often as it says, and what flagging its doubtful answers catches. */
import { groupBy } from '../group-by.ts';
import { sum } from '../numbers.ts';
import type { Answer, Labelling } from './answers.ts';
import { shareOf, type Share, type Trial } from './share.ts';

/** Wide, because a test set is often a few dozen notes. The flag's threshold is one of them. */
const EDGES = [0, 0.3, 0.5, 0.7, 0.9, 1];

export interface Band extends Share {
  readonly from: number;
  readonly to: number;
  /** The mean of the probabilities that the model stated. */
  readonly said: number;
}

export interface Calibration {
  /** From the least sure up, leaving out empty ones. */
  readonly bands: readonly Band[];
  /** Of the labels that the model gave. Absent if it gave none. */
  readonly overall?: Band;
  /** The expected calibration error: the mean gap of the bands, weighted by their size. */
  readonly error: number;
  readonly flagged: Share;
  readonly unflagged: Share;
}

interface Claim extends Trial {
  readonly said: number;
  readonly given: boolean;
}

export function calibrate(answers: readonly Answer[], model: Labelling): Calibration {
  const claims = answers.flatMap((answer) => claimsOf(answer, model));
  const bandOf = ({ said }: Claim): number =>
    Math.min(
      EDGES.findLastIndex((edge) => said >= edge),
      EDGES.length - 2,
    );
  const bands = [...groupBy(claims, bandOf)]
    .sort(([a], [b]) => a - b)
    .map(([band, within]) => summarise(within, EDGES[band], EDGES[band + 1]));
  const given = claims.filter((claim) => claim.given);
  return {
    bands,
    overall: given.length > 0 ? summarise(given, 0, 1) : undefined,
    error: sum(bands, ({ n, right, said }) => Math.abs(right - said * n)) / claims.length,
    flagged: shareOf(answers.filter(({ doubtful }) => doubtful)),
    unflagged: shareOf(answers.filter(({ doubtful }) => !doubtful)),
  };
}

/** A single-label model claims its answer. A multi-label one makes a claim about every label. */
function claimsOf(answer: Answer, { labels, multiLabel }: Labelling): Claim[] {
  return labels.flatMap((label, i) => {
    const given = answer.given.includes(label);
    if (!given && !multiLabel) return [];
    const { patient, probabilities, truth } = answer;
    return { patient, given, said: probabilities[i], right: truth.includes(label) };
  });
}

function summarise(claims: readonly Claim[], from: number, to: number): Band {
  const said = sum(claims, (claim) => claim.said) / claims.length;
  return { from, to, said, ...shareOf(claims) };
}
