/** The kinds of project: what each is called on the Data screen, and the steps that it goes through. */
import type { DataSummary } from '../store/records.ts';
import type { TaskName } from '../tasks/options.ts';
import type { Screen } from './route.svelte.ts';

export interface ProjectKind {
  readonly title: string;
  /** Under the Data screen's heading. */
  readonly lead: string;
  /** Beside the choice of kind. */
  readonly about: string;
  /** In the header, after Data. Data leads on to the first. */
  readonly steps: readonly Screen[];
}

const SORTING: ProjectKind = {
  title: 'Sort notes',
  lead: 'A model learns to sort notes from examples that have labels.',
  about: 'Each note gets a label.',
  steps: ['Label', 'Train', 'Results', 'Use'],
};

/** The Data screen offers them in this order. */
export const KINDS: Partial<Record<TaskName, ProjectKind>> = {
  classify: SORTING,
  triage: {
    ...SORTING,
    title: 'Triage referrals',
    about:
      'Each row is read as one whole history, and its label as the team. Or build histories from dated notes and a table of referrals.',
    steps: ['Label', 'Train', 'Results', 'Triage'],
  },
  concepts: {
    title: 'Find concepts',
    lead: 'Problems, treatments and tests are marked at once, and a model learns from your corrections.',
    about: 'The notes need no labels. Spans that come with them count as checked.',
    steps: ['Concepts', 'Train', 'Results', 'Use'],
  },
  relations: {
    ...SORTING,
    title: 'Link concepts',
    lead: 'A model learns to find events and relations, such as whether someone smokes, and how much.',
    about: 'Mark and link spans here, or bring brat files or a table of marked pairs.',
  },
  qa: {
    ...SORTING,
    title: 'Answer questions',
    lead: 'A model answers a question by pointing at words in the note.',
    about: 'Ask at once, or teach it first with marked spans or a SQuAD file.',
  },
  features: {
    title: 'Pathology features',
    lead: 'Each report becomes one row of results, with none of its text.',
    about: 'Finds results such as receptors, grade and stage. It needs no labels.',
    steps: ['Features'],
  },
};

/** Triage from a table of referrals, which bring their own labels. */
const REFERRED: Partial<ProjectKind> = {
  lead: 'A model learns which team takes a referral from the notes written up to that day.',
  about: 'A newer export updates these referrals, and adds new ones to the queue.',
  steps: ['Train', 'Results', 'Triage'],
};

export function kindOf(summary?: DataSummary): ProjectKind {
  return { ...((summary && KINDS[summary.task]) ?? SORTING), ...(summary?.referrals && REFERRED) };
}
