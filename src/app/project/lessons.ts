/** What a run of each task learns from. */
import { labelsOf, type Columns, type Document } from '../../data/document.ts';
import type { ReferralColumns } from '../../referrals/referral.ts';
import type { DataSummary } from '../../store/records.ts';
import type { TaskName } from '../../tasks/options.ts';
import { conceptsLesson } from '../concepts/service/lesson.ts';
import { qaLesson } from '../qa/lesson.ts';
import { relationsLesson } from '../relations/lesson.ts';
import { casesOf } from '../triage/service/cases.ts';
import { asExample } from './documents.ts';
import type { OpenProject } from './open-project.ts';

export interface Material {
  /** Each has its position, or its case number, for an id. */
  readonly documents: Document[];
  /** Besides those of the notes' file. */
  readonly columns?: Columns & Partial<ReferralColumns>;
  /** For triage, if the user has masked any phrases. */
  readonly mask?: string[];
  /** The options that the project settles, such as those that take its files. */
  readonly options?: Record<string, unknown>;
}

type NotesSummary = Omit<DataSummary, 'task' | 'training'>;

export interface Lesson {
  /** Asked after every change to a note, so it must be quick. */
  overview(
    project: OpenProject,
    summary: NotesSummary,
  ): Promise<Pick<DataSummary, 'training' | 'referrals'>>;
  /** @param options those of the run */
  material(project: OpenProject, options: Record<string, unknown>): Promise<Material>;
}

const classify: Lesson = {
  async overview(_, { labels, documents, unlabelled, test }) {
    const train = documents - unlabelled - test.labelled;
    return { training: { noun: 'note', labels, train, test: test.labelled } };
  },
  /** A zero-shot run also gets the other notes outside the test set, which show it what is usual. */
  async material(project, { shots }) {
    const notes = await project.notes();
    const used = notes.filter((note) => labelsOf(note) ?? (shots === 0 && !note.test));
    return { documents: used.map(asExample) };
  },
};

/** The histories of the accepted referrals, or without a table of them the labelled notes. */
const triage: Lesson = {
  overview: async (project, summary) =>
    (await casesOf(project)).overview() ?? classify.overview(project, summary),
  async material(project, options) {
    const cases = await casesOf(project);
    const mask = (await project.shelf.get('settings', 'mask')) as string[] | undefined;
    const material = cases.source
      ? { documents: cases.forTraining(), columns: cases.source.columns }
      : await classify.material(project, options);
    return { ...material, ...(mask?.length && { mask }) };
  },
};

const LESSONS: Partial<Record<TaskName, Lesson>> = {
  triage,
  qa: qaLesson,
  relations: relationsLesson,
  concepts: conceptsLesson,
};

export function lessonOf(task: TaskName): Lesson {
  return LESSONS[task] ?? classify;
}
