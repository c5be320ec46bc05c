import { count } from '../../count.ts';
import { figure, INTERVALS_NOTE } from '../blocks.ts';
import type { Block, Card, Description, Score } from '../description.ts';
import type { Summary } from '../types.ts';
import type { Match } from './match.ts';
import { qaOptions, QA_METHODS } from './options.ts';
import { hasMarks } from './questions.ts';
import { findingsSchema, scoresSchema } from './schemas.ts';
import type { AnswerScores, Figures, QaScores, QaTypes } from './types.ts';

export const SETTINGS_FILE = 'qa.json';

export const qa: Description<QaTypes> = {
  options: qaOptions,
  adjustable: ['question', 'spanQuestion', 'abstain', 'minScore', 'answerTokens'],
  files: [SETTINGS_FILE],
  labelColumn: false,
  withoutData: true,
  runsAsItIs: /ForQuestionAnswering$/,
  isLabelled: hasMarks,
  scores: scoresSchema,
  headline: {
    title: 'F1',
    of: ({ model, baseline }) => ({
      model: scoreOf(model, 'f1'),
      baseline: scoreOf(baseline, 'f1'),
    }),
  },
  evaluation: ({ model, baseline }) => ({ ...model, baseline }),
  scoresText,
  card,
  findings: findingsSchema,
  noFindings: {},
  records: ({ id: note, answers }) =>
    answers.map(({ id, answer, ...asked }) => ({
      id: id ?? note,
      answer,
      ...asked,
      ...(id !== undefined && { note }),
    })),
  rows: ({ id: note, answers }) =>
    answers.map(({ id = note, question, answer }) => ({
      id,
      question,
      answer: answer?.text ?? '',
      start: answer?.start ?? '',
      end: answer?.end ?? '',
      score: answer?.score ?? '',
    })),
  gist: ({ answers }) => answers.map(({ answer }) => answer?.text ?? 'No answer').join('; '),
  marks: ({ answers }) => ({
    spans: answers.flatMap(({ answer, label = 'Answer', question }) =>
      answer ? [{ start: answer.start, end: answer.end, label, comment: question }] : [],
    ),
  }),
};

export function scoreOf(figures: Figures, name: keyof Match): Score {
  return { value: figures[name], ...figures.intervals[name] };
}

export function exactCount({ exactMatch, n }: Figures): string {
  return Math.round(exactMatch * n).toLocaleString('en');
}

/** The kinds of question that are scored apart. */
function partsOf({ answerable, unanswerable, perLabel = {} }: AnswerScores): [string, Figures][] {
  const kinds: [string, Figures][] =
    answerable && unanswerable
      ? [
          ['With an answer', answerable],
          ['With no answer', unanswerable],
        ]
      : [];
  return [...kinds, ...Object.entries(perLabel)];
}

function scoresText(
  { model, baseline }: QaScores,
  { options }: Summary<QaTypes>,
  noun: string,
): Block[] {
  const rival = QA_METHODS.baseline.title;
  const isAlone = options.method === 'baseline';
  const beside = isAlone ? '' : `; ${rival.toLowerCase()} got ${exactCount(baseline)}`;
  const cells = (own: Figures): string[] =>
    (['exactMatch', 'f1'] as const).map((name) => figure(scoreOf(own, name)));
  const parts = partsOf(model).map(([title, own]) => [title, String(own.n), ...cells(own)]);
  return [
    `Answered ${exactCount(model)} of ${count(model.n, 'question')} on ${count(model.documents, noun)} exactly${beside}.`,
    [
      ['', 'Exact match', 'F1'],
      ['This model', ...cells(model)],
      ...(isAlone ? [] : [[rival, ...cells(baseline)]]),
    ],
    ...(parts.length > 0 ? [[['Questions', 'Count', 'Exact match', 'F1'], ...parts]] : []),
    INTERVALS_NOTE,
  ];
}

function card({ labels, options }: Summary<QaTypes>): Card {
  const isAsItIs = options.method !== 'baseline' && options.shots === 0;
  return {
    facts: [
      ['Answers', "A stretch of the note's own words, or none"],
      ...(labels.length > 0 ? [['Types of span', labels.join(', ')] as const] : []),
      ...(isAsItIs ? [['Training', 'None: the base model answers as it is'] as const] : []),
    ],
    limits: `The model gives one stretch of a note for each question. It cannot count, reason, or say yes or no,
and it can quote a finding that the note goes on to deny. Unless it has learned from questions with no
answer, it often gives one where the note has none.`,
    contents: `Weights, the settings, the scores, and any questions that were typed as options. They hold no note,
and none of the questions or answers of the training file.`,
  };
}
