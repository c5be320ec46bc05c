/** Checks and splits the notes of a run. Safe to import without TensorFlow.js. */
import { count } from '../../count.ts';
import type { Document } from '../../data/document.ts';
import { UserError } from '../../errors.ts';
import { Random } from '../../random.ts';
import { splitAtRandom } from '../../train/splits-random.ts';
import type { Plan } from '../task.ts';
import { withinBudget } from './budget.ts';
import { learns, type QaOptions } from './options.ts';
import { hasMarks, markedIn, spanQuestions, spanTypes } from './questions.ts';
import type { Asked } from './types.ts';

export interface QaPlan extends Plan {
  /** For each type of span, and then those that were typed. */
  readonly questions: readonly Asked[];
}

/** These change the base model's answers before they have learned anything. */
const VIRTUAL = ['prompt', 'p-tuning', 'prefix'];

export function planQa(documents: readonly Document[], options: QaOptions): QaPlan {
  const { method, shots, spanQuestion = {}, question: typed = [] } = options;
  if (shots === 0 && VIRTUAL.includes(method)) {
    throw new UserError(
      `The ${method} method has to learn from notes; leave out --method, or --shots 0.`,
    );
  }
  const types = spanTypes(documents);
  const unknown = Object.keys(spanQuestion).find((type) => !types.includes(type));
  if (unknown !== undefined && learns(options)) {
    const remedy = types.length > 0 ? `choose from ${types.join(', ')}` : 'leave out its question';
    throw new UserError(`No span is marked as "${unknown}"; ${remedy}.`);
  }
  const ofSpans = spanQuestions(types, spanQuestion);
  const isAsked = (document: Document): boolean =>
    hasMarks(document) && markedIn([document], ofSpans).length > 0;
  const split = splitAtRandom(documents, options, isAsked);
  if (
    learns(options) &&
    !markedIn(split.train, ofSpans).some(({ answers }) => answers.length > 0)
  ) {
    throw new UserError(
      'No note to train on has a marked answer; choose a SQuAD file or notes with spans, or add --shots 0 to use the base model as it is.',
    );
  }

  const { test, warnings } =
    options.splitColumn === undefined && method !== 'baseline'
      ? affordableTest(split.test, options.seed)
      : { test: split.test, warnings: [] };
  return {
    ...split,
    test,
    warnings: [...split.warnings, ...warnings],
    labels: ofSpans.flatMap(({ label }) => label ?? []),
    questions: [...ofSpans, ...typed.map((question) => ({ question }))],
  };
}

/** Every question reads its whole note, so on long articles a test could outlast the training. */
function affordableTest(test: Document[], seed: number): Pick<Plan, 'test' | 'warnings'> {
  const all = test.flatMap(({ text, questions = [] }) => questions.map((own) => ({ text, own })));
  const kept = new Set(withinBudget(all, new Random(seed)).map(({ own }) => own));
  if (kept.size === all.length) return { test, warnings: [] };
  return {
    test: test
      .map((note) => ({ ...note, questions: note.questions?.filter((own) => kept.has(own)) }))
      .filter(hasMarks),
    warnings: [
      `The notes are long, so the scores are on ${kept.size} of the ${count(all.length, 'held-out question')}, drawn at random.`,
    ],
  };
}
