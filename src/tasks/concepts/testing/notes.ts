import { Random } from '../../../random.ts';

const CONCEPTS = {
  problem: ['chest pain', 'fever', 'skin rash', 'cough', 'left knee swelling'],
  test: ['scan', 'blood test'],
};
const FILLER = ['the patient has', 'review in clinic for', 'has no', 'after weeks of', 'and'];

/** Notes in the tiny checkpoint's words, with their spans. */
export function markedNotes(count: number, seed = 0, concepts = 4) {
  const random = new Random(seed);
  const pick = <T>(from: T[]) => from[random.below(from.length)];
  return Array.from({ length: count }, (_, i) => {
    let text = '';
    const spans = Array.from({ length: concepts }, () => {
      const [label, phrases] = pick(Object.entries(CONCEPTS));
      const start = (text += `${pick(FILLER)} `).length;
      const end = (text += pick(phrases)).length;
      text += pick(['. ', ' ', ', ']);
      return { start, end, label };
    });
    return { id: String(i), text, spans };
  });
}
