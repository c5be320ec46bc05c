/** No public set has real histories, so each labelled note is put among notes that say nothing. */
import type { LabelledDocument } from '../../src/data/document.ts';
import { joinNotes, type History } from '../../src/data/history.ts';
import type { Random } from '../../src/random.ts';
import type { Tokenizer } from '../../src/text/tokenizer.ts';

/** Tokens that a history is filled up to. A longer note stays alone. */
const LENGTHS = [500, 2000, 4000, 8000, 12_000];
const NEWEST = Date.UTC(2024, 11, 31);
const WEEK = 7 * 24 * 3600 * 1000;

/** The labelled note has its history's id, and a random place in it. */
export function buildHistories(
  notes: readonly LabelledDocument[],
  filler: readonly string[],
  tokenizer: Tokenizer,
  random: Random,
): (History & LabelledDocument)[] {
  const tokensIn = (text: string): number => tokenizer.encode(text).ids.length;
  const sizes = filler.map(tokensIn);
  return notes.map(({ id, text, label }) => {
    let room = LENGTHS[random.below(LENGTHS.length)] - tokensIn(text);
    const own: { id: string; text: string }[] = [];
    for (const i of random.shuffled([...filler.keys()])) {
      room -= sizes[i];
      if (room < 0) break;
      own.push({ id: `filler-${i}`, text: filler[i] });
    }
    own.splice(random.below(own.length + 1), 0, { id, text });
    const dated = own.map((note, age) => ({
      ...note,
      date: new Date(NEWEST - age * WEEK).toISOString().slice(0, 10),
    }));
    return { id, label, patient: id, ...joinNotes(dated) };
  });
}
