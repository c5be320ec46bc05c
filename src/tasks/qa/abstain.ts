/** Where to draw the line between an answer and none. */
import { sum } from '../../numbers.ts';
import { chooseAnswer, type Candidate } from './decode.ts';
import type { Marked } from './questions.ts';
import { readAnswers, type Reader } from './reader.ts';
import { grade } from './scores.ts';

const PROBE = {
  text: 'The bridge was opened in 1932 and carries a road across the river. It was painted green in 1975.',
  unanswerable: [
    'Who designed the bridge?',
    'When was the tunnel closed?',
    'How long is the railway?',
  ],
};

/**
 * Whether a checkpoint has learned to give no answer, which its files do not say. One that has not
 * still has logits for it, but they only turn down right answers in long notes.
 */
export async function canAbstain(reader: Reader): Promise<boolean> {
  const asks = PROBE.unanswerable.map((question) => ({ question, text: PROBE.text }));
  const found = await readAnswers(reader, asks);
  return found.filter((own) => own.every(({ margin }) => margin <= 0)).length > asks.length / 2;
}

/**
 * The least margin that gives the best F1 on whole notes, and of equals the nearest to 0. Training
 * sees few of a long note's empty passages, so its own line, at 0, leans towards answering.
 */
export function fitMargin(marked: readonly Marked[], found: readonly Candidate[][]): number {
  const answers = found.map((own) => chooseAnswer(own, { rankBy: 'margin', leastMargin: null }));
  const asks = grade(marked, answers).map(({ f1, answers: right }, i) => ({
    margin: Math.max(...found[i].map(({ margin }) => margin)),
    gain: f1 - Number(right.length === 0),
  }));
  const margins = asks
    .map(({ margin }) => margin)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const lines = [0, ...margins.slice(1).map((margin, i) => (margin + margins[i]) / 2)];
  const scored = lines.map((line) => ({
    line,
    gain: sum(asks, ({ margin, gain }) => (margin > line ? gain : 0)),
  }));
  return scored.sort((a, b) => b.gain - a.gain || Math.abs(a.line) - Math.abs(b.line))[0].line;
}
