import { classifyLesson } from '../classify/lesson.ts';
import type { Lesson } from '../project/lessons.ts';
import { casesOf } from './service/cases.ts';

/** The histories of the accepted referrals, or without a table of them the labelled notes. */
export const triageLesson: Lesson = {
  overview: async (project, summary) =>
    (await casesOf(project)).overview() ?? classifyLesson.overview(project, summary),
  async material(project, options) {
    const cases = await casesOf(project);
    const mask = (await project.shelf.get('settings', 'mask')) as string[] | undefined;
    const material = cases.source
      ? { documents: cases.forTraining(), columns: cases.source.columns }
      : await classifyLesson.material(project, options);
    return { ...material, ...(mask?.length && { mask }) };
  },
};
