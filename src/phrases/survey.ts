/** Reads a bounded sample of the notes, and lists the phrases that are worth an encoder's time. */
import type { Span } from '../data/annotations/types.ts';
import { sum } from '../numbers.ts';
import { Random } from '../random.ts';
import { Job } from '../tasks/job.ts';
import type { Monitor } from '../tasks/types.ts';
import { sigmoid } from '../train/logistic-math.ts';
import { phraseKey } from './bank.ts';
import { Census, commonest, type Entry, type Mention } from './census.ts';
import type { Wording } from './neighbours.ts';
import { priorOdds, TraitReader, type Traits } from './traits.ts';

export interface Candidate extends Wording {
  /** The label that the lexicon gives it, if any. */
  readonly matched?: string;
  readonly mentions: readonly Mention[];
  readonly traits: Traits;
}

/** Plain data. It holds the notes' text. */
export interface Survey {
  /** The sample, in which long notes may have lost their ends. */
  readonly notes: readonly string[];
  /** The share of all the text that the sample holds. */
  readonly share: number;
  /** The most frequent first. */
  readonly candidates: readonly Candidate[];
}

export interface SurveyLimits {
  readonly characters: number;
  /** Phrases that the lexicon lacks, and phrases that it matches. */
  readonly proposals: number;
  readonly matches: number;
}

const LIMITS: SurveyLimits = { characters: 1.5e6, proposals: 3000, matches: 1200 };
/** A sample has at least this many notes, if there are as many, however long they are. */
const LEAST_NOTES = 100;
/** For each proposal, so many of the most frequent phrases have their traits read. */
const SHORTLIST = 4;

/** @param find The lexicon's matches in a note, in order and not overlapping. */
export async function surveyPhrases(
  texts: readonly string[],
  find: (text: string) => readonly Span[],
  limits: Partial<SurveyLimits> = {},
  monitor?: Monitor,
): Promise<Survey> {
  const { characters, proposals, matches } = { ...LIMITS, ...limits };
  const notes = sampleNotes(texts, characters);
  const job = new Job(monitor);
  job.expect(lengthOf(notes));
  job.enter('reading');
  const census = new Census();
  for (const note of notes) {
    census.add(note, find(note));
    await job.advance(note.length);
  }

  const entries = [...census.entries.values()].filter(({ places }) => places.length > 0);
  entries.sort((a, b) => b.places.length - a.places.length);
  const reader = new TraitReader(census, entries);
  const describe = (entry: Entry): Candidate => {
    const text = census.textOf(entry);
    const long = entry.meanings && census.entries.get(commonest(entry.meanings).value);
    return {
      key: phraseKey(text),
      text,
      ...(long && { meaning: census.textOf(long) }),
      ...(entry.match && { matched: entry.match.label }),
      mentions: census.mentionsOf(entry),
      traits: reader.read(entry, text, long),
    };
  };
  await job.advance();
  const worth = ({ mentions, traits }: Candidate): number =>
    mentions.length * sigmoid(priorOdds(traits));
  const matched = entries.filter(({ match }) => match).slice(0, matches);
  const lacking = entries.filter(({ match }) => !match).slice(0, SHORTLIST * proposals);
  const likeliest = lacking.map(describe).sort((a, b) => worth(b) - worth(a));
  const chosen = new Map<string, Candidate>();
  for (const each of [...matched.map(describe), ...likeliest.slice(0, proposals)]) {
    if (!chosen.has(each.key)) chosen.set(each.key, each);
  }
  const candidates = [...chosen.values()].sort((a, b) => b.mentions.length - a.mentions.length);
  return { notes, share: lengthOf(notes) / lengthOf(texts) || 1, candidates };
}

function lengthOf(texts: readonly string[]): number {
  return sum(texts, ({ length }) => length);
}

function sampleNotes(texts: readonly string[], characters: number): readonly string[] {
  if (lengthOf(texts) <= characters) return texts;
  const longest = Math.ceil(characters / Math.min(texts.length, LEAST_NOTES));
  const sample: string[] = [];
  let left = characters;
  for (const text of new Random(0).shuffled(texts)) {
    // A cut inside a word would make up a phrase.
    const space = text.length > longest ? text.lastIndexOf(' ', longest) : text.length;
    sample.push(text.slice(0, space > 0 ? space : longest));
    if ((left -= sample[sample.length - 1].length) <= 0) break;
  }
  return sample;
}
