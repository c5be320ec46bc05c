/**
 * Finds the names, places and stock text that go with one label in the training cases, then measures
 * how far the model leans on each: by reading its sentences with it and without.
 */
import { tally } from '../../group-by.ts';
import { sum } from '../../numbers.ts';
import { Random } from '../../random.ts';
import { correlation } from '../classify/baseline-svm.ts';
import { forEachText, MIN_PATIENTS, ownerOf } from '../classify/baseline-terms.ts';
import { sampleOf } from '../classify/budget.ts';
import { plainWords } from '../classify/words.ts';
import type { Job } from '../job.ts';
import type { ClassPlan, ClassTypes, Shortcut } from '../classify/types.ts';
import type { Predictor } from '../task.ts';
import { phrasesIn, type Phrase } from './phrases.ts';

const MOST = { characters: 2e7, candidates: 500_000, sentences: 4, listed: 20 };
/** Capitalised words that are this often in lower case are a heading, not a name. */
const COMMON_WORD_CASES = 2;
/**
 * Added to each phrase's reliance for the ranking. A sentence read alone can hide what the model does
 * with a phrase, so one that gives many cases away must not sink under a rare one.
 */
const UNSEEN_RELIANCE = 0.25;

interface Candidate {
  readonly phrase: Phrase;
  /** By their numbers in the sample. */
  readonly cases: number[];
  readonly sentences: Set<string>;
}

export async function findShortcuts(
  plan: ClassPlan,
  model: Predictor<ClassTypes>,
  job: Job,
): Promise<Shortcut[]> {
  const length = sum(plan.train, ({ text }) => text.length);
  const most = Math.ceil((plan.train.length * MOST.characters) / length);
  const cases = sampleOf(plan.train, most, new Random(0));
  const { candidates, isCommon } = await collect(cases, job);
  const sizes = tally(cases.map(({ label }) => label));

  const shared = candidates.filter(
    ({ cases: own }) => new Set(own.map((i) => ownerOf(cases[i]))).size >= MIN_PATIENTS,
  );
  // Of all these phrases and labels, under one pair is expected to pass by chance.
  const leastSurprise = Math.log(shared.length * sizes.size);
  const linked = shared.flatMap(({ phrase, cases: own, sentences }) => {
    const [best] = [...tally(own.map((i) => cases[i].label))]
      .map(([label = '', withLabel]) => {
        const size = sizes.get(label) ?? 0;
        return { label, withLabel, link: correlation(withLabel, own.length, size, cases.length) };
      })
      .sort((a, b) => b.link - a.link);
    const usual = (sizes.get(best.label) ?? 0) / cases.length;
    if (best.link === 0 || surprise(best.withLabel, own.length, usual) < leastSurprise) return [];
    const isPlain = phrase.kind === 'name' && plainWords(phrase.text).every(isCommon);
    if (isPlain && !phrase.text.includes(' ')) return [];
    const kind = isPlain ? 'boilerplate' : phrase.kind;
    return { ...best, phrase: phrase.text, kind, cases: own.length, sentences: [...sentences] };
  });
  // Of phrases that go with a label equally, a name is a likelier cause than the sentence around it.
  linked.sort((a, b) => b.link - a.link || a.phrase.length - b.phrase.length);

  const weighed: { shortcut: Shortcut; weight: number }[] = [];
  for (const { phrase, kind, label, cases: found, withLabel, link, sentences } of linked) {
    if (weighed.length === MOST.listed) break;
    // A sentence around a name that is listed already, or a part of it, tells nothing new.
    const listed = weighed.flatMap(({ shortcut: own }) => (own.label === label ? own.phrase : []));
    if (listed.some((other) => other.includes(phrase) || phrase.includes(other))) continue;
    const probability = async (texts: string[]): Promise<number> => {
      const read = await model.predict(
        texts.map((text) => ({ id: '', text })),
        job,
      );
      return sum(read, ({ scores }) => scores[label]) / read.length;
    };
    const without = sentences.map((sentence) => sentence.replaceAll(phrase, ''));
    const reliance = Math.max(0, (await probability(sentences)) - (await probability(without)));
    weighed.push({
      shortcut: { phrase, kind, label, cases: found, withLabel, reliance },
      weight: link * withLabel * (reliance + UNSEEN_RELIANCE),
    });
  }
  return weighed.sort((a, b) => b.weight - a.weight).map(({ shortcut }) => shortcut);
}

async function collect(
  cases: readonly { text: string }[],
  job: Job,
): Promise<{ candidates: Candidate[]; isCommon: (word: string) => boolean }> {
  const found = new Map<string, Candidate>();
  const lowerCase = new Map<string, number>();
  let number = 0;
  await forEachText(cases, job.advance, ({ text }) => {
    for (const word of new Set(text.match(/(?<![\p{L}@./])\p{Ll}+/gu))) {
      lowerCase.set(word, (lowerCase.get(word) ?? 0) + 1);
    }
    for (const phrase of phrasesIn(text)) {
      const key = plainWords(phrase.text).join(' ');
      const own = found.get(key) ?? { phrase, cases: [], sentences: new Set() };
      if (found.size < MOST.candidates) found.set(key, own);
      if (own.cases.at(-1) !== number) own.cases.push(number);
      const hasRoom = own.sentences.size < MOST.sentences;
      if (hasRoom && phrase.text === own.phrase.text) own.sentences.add(phrase.sentence);
    }
    number++;
  });
  return {
    candidates: [...found.values()],
    isCommon: (word) => (lowerCase.get(word) ?? 0) >= COMMON_WORD_CASES,
  };
}

/** Chernoff's bound: minus the logarithm of the chance of `hits` or more in `tries`. */
function surprise(hits: number, tries: number, chance: number): number {
  const term = (count: number, expected: number): number =>
    count && count * Math.log(count / expected);
  return term(hits, tries * chance) + term(tries - hits, tries * (1 - chance));
}
