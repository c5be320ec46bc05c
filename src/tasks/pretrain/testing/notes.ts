import { Random } from '../../../random.ts';

const TOPICS = {
  heart: 'chest pain heart breath blood pressure',
  joints: 'knee hip joint fracture fall swelling',
  skin: 'skin rash itch mole back night',
};

/** Notes of 30 words, each from one topic, which is its label. */
export function topicNotes(count: number) {
  const random = new Random(0);
  return Array.from({ length: count }, (_, i) => {
    const [label, topic] = Object.entries(TOPICS)[i % 3];
    const words = topic.split(' ');
    const text = Array.from({ length: 30 }, () => words[random.below(words.length)]).join(' ');
    return { id: String(i), text, label };
  });
}
