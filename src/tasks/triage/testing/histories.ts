import { joinNotes } from '../../../data/history.ts';
import { Random } from '../../../random.ts';
import { topicNotes } from '../../testing/notes.ts';

const FILLER = 'the a and of with for after left right patient review please clinic weeks'.split(
  ' ',
);

/** One note on a topic, whose id is `telling`, behind at least one of `others` that say nothing. */
export function topicHistories(count: number, seed = 0, others = 4) {
  const random = new Random(seed + 100);
  const filler = () => Array.from({ length: 14 }, () => FILLER[random.below(FILLER.length)]);
  return topicNotes(count, seed).map(({ id, label, text }) => {
    const notes = Array.from({ length: others }, (_, i) => ({
      id: `n${i}`,
      text: filler().join(' '),
    }));
    notes.splice(1 + random.below(others), 0, { id: 'telling', text });
    return { id, label, ...joinNotes(notes) };
  });
}
