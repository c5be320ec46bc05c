/** Both stages together: from reports to what each of their passages says. */
import type { Document } from '../../data/document.ts';
import { argmax } from '../../train/logistic-math.ts';
import type { Reader } from '../qa/passages.ts';
import { answerAll, type Answer, type Asked, type Wordings } from './answers.ts';
import type { Classifier } from './classifier.ts';
import { classValue, statedValue, type Finding } from './decide.ts';
import { plain } from './examples.ts';
import type { Feature } from './pack.ts';
import { cutPassages } from './text/passages.ts';
import type { Tagger } from './text/pieces.ts';
import { wordsOf } from './text/words.ts';

/** The share of the work that finding passages is, beside reading them. */
const CUTTING = 0.3;

/**
 * [features][documents][answers].
 * @param advance Is given shares of the work, which sum to about 1
 */
export async function answersIn(
  reader: Reader,
  taggers: readonly Tagger[],
  documents: readonly Document[],
  advance: (share: number) => Promise<void>,
  earlier?: Wordings,
): Promise<Answer[][][]> {
  const answers = taggers.map(() => documents.map((): Answer[] => []));
  const asked: (Asked & { into: Answer[] })[] = [];
  for (const [i, { text }] of documents.entries()) {
    const words = wordsOf(text);
    for (const [f, tagger] of taggers.entries()) {
      const { question, classes } = tagger.feature;
      for (const passage of cutPassages(tagger, words)) {
        // Words cannot give a number.
        if (passage.known || classes.length > 0)
          asked.push({ question, passage, into: answers[f][i] });
      }
    }
    await advance(CUTTING / documents.length);
  }
  const read = await answerAll(reader, asked, (share) => advance((1 - CUTTING) * share), earlier);
  for (const [i, answer] of read.entries()) if (answer) asked[i].into.push(answer);
  return answers;
}

/** Each document's findings for one feature. A feature whose value is a number has no classifier. */
export async function findingsOf(
  feature: Feature,
  classifier: Classifier | undefined,
  answers: readonly (readonly Answer[])[],
): Promise<Finding[][]> {
  const phrases = [
    ...new Set(answers.flat().flatMap(({ stated }) => ('phrase' in stated ? stated.phrase : []))),
  ];
  const rows = (await classifier?.scores(phrases.map(plain))) ?? [];
  const scores = new Map(rows.map((row, i) => [phrases[i], Array.from(row).slice(0, -1)]));
  const finding = ({ stated, score, start, end, sentence }: Answer): Finding[] => {
    const own = 'phrase' in stated && scores.get(stated.phrase);
    const value = own
      ? classValue(feature, argmax(own), stated.denied)
      : statedValue(feature, stated);
    if (value === undefined) return [];
    const classScore = own ? Math.max(...own) : 1;
    return [{ value, answerScore: score, classScore, answer: { start, end }, sentence }];
  };
  return answers.map((own) => own.flatMap(finding));
}
