/** What a run of each task learns from. */
import type { Columns, Document } from '../../data/document.ts';
import type { ReferralColumns } from '../../referrals/referral.ts';
import type { DataSummary } from '../../store/records.ts';
import type { TaskName } from '../../tasks/options.ts';
import { classifyLesson } from '../classify/lesson.ts';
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

/** A task's lesson, if it has its own, is the one export of `lesson.ts` in the folder of its name. */
const FOUND = import.meta.glob<Record<string, Lesson>>('../*/lesson.ts', { eager: true });

export function lessonOf(task: TaskName): Lesson {
  const [lesson = classifyLesson] = Object.values(FOUND[`../${task}/lesson.ts`] ?? {});
  return lesson;
}
