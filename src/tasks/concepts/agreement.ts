/**
 * Within one note, a phrase nearly always means one thing, and an abbreviation what it was defined as.
 * So each mention's score moves towards that of the others. Spans here count words.
 */
import type { Range } from '../../data/annotations/types.ts';
import { definitions } from '../../text/abbreviations.ts';
import type { ScoredSpan } from './types.ts';
import type { Words } from './words.ts';

/** How far a score moves. */
const PULL = 0.75;
/** The weight of an abbreviation's long form, against all its mentions. */
const DEFINED = 0.6;
const LONGEST_PHRASE = 12;

export function agreed(words: Words, spans: readonly ScoredSpan[]): ScoredSpan[] {
  const folded = words.written.map(fold);
  const phraseOf = ({ start, end }: Range): string => folded.slice(start, end).join(' ');
  const covering = folded.map((): ScoredSpan[] => []);
  for (const span of spans) {
    for (let word = span.start; word < span.end; word++) covering[word].push(span);
  }
  const longForms = new Map<string, ScoredSpan[]>();
  for (const { short, long } of definitions(words)) {
    const whole = covering[long.start].filter(({ end }) => end === long.end);
    if (!longForms.has(phraseOf(short))) longForms.set(phraseOf(short), whole);
  }

  const isLong = ({ start, end }: Range): boolean => end - start > LONGEST_PHRASE;
  const phrases = [...spans.filter((span) => !isLong(span)).map(phraseOf), ...longForms.keys()];
  const result = spans.filter(isLong);
  for (const [phrase, ranges] of mentionsOf(phrases, folded)) {
    const mentions = ranges.map((range) => {
      const around = covering[range.start].filter(({ end }) => end >= range.end);
      const own = around.filter(({ start, end }) => start === range.start && end === range.end);
      // As part of a longer span, such as "pain" in "chest pain", it has no say and needs none.
      return { range, own, free: Math.max(0, 1 - total(around) + total(own)) };
    });
    const all = mentions.flatMap(({ own }) => own);
    const votes = mentions.reduce((sum, { free }) => sum + free, Number.EPSILON);
    const long = longForms.get(phrase);
    for (const label of new Set([...all, ...(long ?? [])].map((span) => span.label))) {
      const usual = total(all, label) / votes;
      for (const { range, own, free } of mentions) {
        const pulled = mix(total(own, label), free * usual, PULL);
        const score = long ? mix(pulled, free * total(long, label), DEFINED) : pulled;
        result.push({ ...range, label, score: Math.min(1, score) });
      }
    }
  }
  return result;
}

/** Case tells "ALL" from "all", but not a sentence's first word from the same word elsewhere. */
function fold(word: string): string {
  return word.length > 4 || /^\p{Lu}\p{Ll}{2}/u.test(word) ? word.toLowerCase() : word;
}

function mentionsOf(phrases: readonly string[], folded: readonly string[]): Map<string, Range[]> {
  const mentions = new Map(phrases.map((phrase): [string, Range[]] => [phrase, []]));
  const prefixes = new Set<string>();
  for (const phrase of mentions.keys()) {
    for (const { index } of `${phrase} `.matchAll(/ /g)) prefixes.add(phrase.slice(0, index));
  }
  folded.forEach((first, start) => {
    for (let end = start + 1, phrase = first; prefixes.has(phrase); phrase += ` ${folded[end++]}`) {
      mentions.get(phrase)?.push({ start, end });
      if (end === folded.length) break;
    }
  });
  return mentions;
}

function total(spans: readonly ScoredSpan[], label?: string): number {
  return spans.reduce(
    (sum, span) => sum + ((label ?? span.label) === span.label ? span.score : 0),
    0,
  );
}

function mix(from: number, to: number, share: number): number {
  return from + share * (to - from);
}
