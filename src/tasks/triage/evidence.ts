/** Which words and sentences of a history speak for each label. */
import { splitNotes, type History } from '../../data/history.ts';
import type { Baseline } from '../classify/baseline.ts';
import { blended, type Blend } from '../classify/blend.ts';
import { contrastFor, phrasesOf, type Credit } from '../classify/evidence.ts';
import { findWords, type Word } from '../classify/words.ts';
import type { Evidence, Passage } from '../classify/types.ts';
import type { Read, ReadView } from './reader.ts';
import { startsSentence } from './segments.ts';
import { merged, totalWeights } from './summaries.ts';

const PASSAGES = 3;
/** Words in a passage. A shorter sentence joins the next, and a longer one is cut. */
const PASSAGE = { least: 5, most: 50 };

export interface Explainer {
  readonly labels: readonly string[];
  readonly baseline: Baseline;
  readonly blend: Blend;
}

/**
 * A word's credit is its exact share of a label's lead over its rivals, in both halves of the model.
 * It needs no more encoding.
 * @param order The labels, likeliest first.
 */
export function explain(
  model: Explainer,
  { history, views }: Read,
  order: readonly number[],
): { evidence: Evidence[]; passages: Passage[] } {
  const parts = views.map((view) => creditIn(model, view));
  const words = parts.flatMap((part) => part.words);
  const credits = order.map((label): Credit => {
    const byWord = new Float32Array(words.length);
    parts.reduce((at, part) => (byWord.set(part.byLabel[label], at), at + part.words.length), 0);
    return { label: model.labels[label], byWord };
  });
  const evidence = againstFirst(
    credits.map((credit) => {
      const strongest = credit.byWord.reduce((a, b) => Math.max(a, b), 0);
      return phrasesOf(words, [credit]).map((own) => ({ ...own, weight: own.weight * strongest }));
    }),
  );
  const sentences = sentencesOf(history, words);
  const passages = credits.map(({ label, byWord }) =>
    sentences
      .map(({ first, last, note }) => {
        const weight = byWord.subarray(first, last + 1).reduce((a, b) => a + b, 0);
        return { start: words[first].start, end: words[last].end, label, weight, note };
      })
      .filter(({ weight }) => weight > 0)
      .sort((a, b) => b.weight - a.weight)
      .slice(0, PASSAGES),
  );
  return { evidence: evidence.sort((a, b) => a.start - b.start), passages: againstFirst(passages) };
}

/** The likeliest label's strongest gets a weight of 1, so that a label with little for it looks faint. */
function againstFirst<Own extends Evidence>(byLabel: readonly Own[][]): Own[] {
  const strongest = byLabel.map((own) => own.reduce((a, { weight }) => Math.max(a, weight), 0));
  return byLabel.flatMap((own, i) =>
    own.map((each) => ({ ...each, weight: each.weight / Math.max(strongest[0], strongest[i]) })),
  );
}

function creditIn(
  { labels, baseline, blend }: Explainer,
  view: ReadView,
): { words: Word[]; byLabel: Float32Array[] } {
  const classes = labels.length;
  const logits = blended(blend, view.transformer, view.baseline);
  const contrasts = labels.map((_, label) => contrastFor(label, logits, false));
  const byStretch = view.stretches.map(({ text, start }) =>
    findWords(text).map((word, i) => ({
      ...word,
      start: start + word.start,
      end: start + word.end,
      gap: i === 0 ? '\n' : word.gap,
    })),
  );
  const words = byStretch.flat();
  const byLabel = baseline
    .credit(words, contrasts)
    .map((own) => own.map((credit) => blend.baseline * credit));
  if (view.summaries.length === 0) return { words, byLabel };

  const totals = totalWeights(merged(view.summaries));
  contrasts.forEach((contrast, label) => {
    const shares = contrast.map((own, rival) => (blend.transformer * own) / totals[rival]);
    let first = 0;
    view.summaries.forEach(({ byWord }, stretch) => {
      const { length } = byStretch[stretch];
      for (let at = 0; at < Math.min(byWord.length, length * classes); at++) {
        byLabel[label][first + Math.floor(at / classes)] += shares[at % classes] * byWord[at];
      }
      first += length;
    });
  });
  return { words, byLabel };
}

/** By the numbers of its words. It never runs from one note into the next. */
interface Sentence {
  readonly first: number;
  last: number;
  readonly note: string;
}

function sentencesOf(history: History, words: readonly Word[]): Sentence[] {
  const notes = splitNotes(history);
  const sentences: Sentence[] = [];
  let note = 0;
  words.forEach((word, i) => {
    const open = sentences.at(-1);
    const startsNote = word.start >= notes[note].end;
    while (word.start >= notes[note].end) note++;
    const length = i - (open?.first ?? 0);
    const isOver = length >= (startsSentence(word) ? PASSAGE.least : PASSAGE.most);
    if (open && !startsNote && !isOver) open.last = i;
    else sentences.push({ first: i, last: i, note: notes[note].id });
  });
  return sentences;
}
