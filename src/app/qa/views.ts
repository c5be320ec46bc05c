import { decimal } from '../format.ts';
import type { TaskViews } from '../tasks/views.ts';
import AnswersView from './answers-view.svelte';
import { measures } from './measures.ts';
import QaAnswer from './qa-answer.svelte';
import QaLesson from './qa-lesson.svelte';
import QaScores from './qa-scores.svelte';
import QuestionField from './question-field.svelte';
import QuestionsCard from './questions-card.svelte';

export const qaViews: TaskViews<'qa'> = {
  train: {
    isReady: ({ training, annotations }) =>
      training.train > 0 && training.labels + annotations.questions > 0,
    Lesson: QaLesson,
    Extra: QuestionsCard,
    apart: ['question', 'spanQuestion'],
  },
  results: {
    Scores: QaScores,
    views: [{ path: 'answers', title: 'Answers', component: AnswersView }],
    measures: (columns) => measures(columns.map((scores) => scores?.model)),
    brief: ({ model }) => `F1 ${decimal(model.f1)}`,
    next: { title: 'Ask it a question', screen: 'Use' },
  },
  use: { Controls: QuestionField, Answer: QaAnswer },
};
