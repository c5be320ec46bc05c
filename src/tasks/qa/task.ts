import type { Task } from '../task.ts';
import { Answerer } from './answerer.ts';
import { beginQa } from './fit.ts';
import { planQa, type QaPlan } from './plan.ts';
import { spanQuestions } from './questions.ts';
import { restoreHead, restoreSettings } from './saved-parts.ts';
import { qaSeconds } from './timing.ts';
import type { QaTypes } from './types.ts';

export const qa: Task<QaTypes, QaPlan> = {
  plan: planQa,
  seconds: qaSeconds,
  begin: beginQa,
  // The questions are in the settings, so that `restore` can tell them from any given on loading.
  savedOptions: (options) => ({ ...options, question: undefined, spanQuestion: undefined }),
  async restore(files, _saved, options, encoder) {
    const { window, overlap, abstain, question: typed = [] } = options;
    const saved = restoreSettings(files);
    const reworded = spanQuestions([], options.spanQuestion);
    const kept = saved.questions.filter(
      ({ label }) => !reworded.some((own) => own.label === label),
    );
    const settings = {
      ...saved,
      questions: [...kept, ...reworded],
      answerTokens: options.answerTokens ?? saved.answerTokens,
      minScore: options.minScore,
      mayAbstain: abstain === 'auto' ? saved.mayAbstain : abstain === 'allow',
    };
    const reader = encoder && {
      encoder,
      head: await restoreHead(files, encoder.checkpoint),
      window,
      overlap,
      answerTokens: settings.answerTokens,
    };
    return new Answerer(
      settings,
      reader,
      typed.map((question) => ({ question })),
    );
  },
};
