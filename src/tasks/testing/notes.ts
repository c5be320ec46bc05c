import { Random } from '../../random.ts';

export const TOPICS = {
  heart: ['chest', 'heart', 'breath', 'pressure', 'blood'],
  joints: ['knee', 'hip', 'joint', 'fracture', 'fall'],
  skin: ['skin', 'rash', 'itch', 'mole', 'swelling'],
};
const FILLER = 'the a and of with for after left right patient review please clinic weeks'.split(
  ' ',
);

/** Notes in the tiny checkpoint's words, with the labels in turn. */
export function topicNotes(count: number, seed = 0, words = 14) {
  const random = new Random(seed);
  const topics = Object.entries(TOPICS);
  return Array.from({ length: count }, (_, i) => {
    const [label, cues] = topics[i % topics.length];
    const pick = (from: string[]) => from[random.below(from.length)];
    const text = Array.from({ length: words }, (_, j) => pick(j % 3 ? FILLER : cues)).join(' ');
    return { id: String(i), text, label };
  });
}

/** Notes that word counts cannot tell apart: the label says where the fever comes. */
export function orderedNotes(count: number, seed = 0) {
  return topicNotes(count, seed, 5).map((note, i) => ({
    ...note,
    label: i % 2 ? 'first' : 'last',
    text: i % 2 ? `fever ${note.text} cough` : `cough ${note.text} fever`,
  }));
}

/** Notes on any number of the topics, from none to all. */
export function mixedNotes(count: number, seed = 0) {
  const random = new Random(seed);
  const pick = (from: string[], words: number) =>
    Array.from({ length: words }, () => from[random.below(from.length)]);
  return Array.from({ length: count }, (_, i) => {
    const topics = Object.entries(TOPICS).filter(() => random.uniform() < 0.4);
    const words = [...pick(FILLER, 6), ...topics.flatMap(([, cues]) => pick(cues, 4))];
    return {
      id: String(i),
      text: random.shuffled(words).join(' '),
      labels: topics.map(([label]) => label),
    };
  });
}
