/** The demos, by what follows `#demo/` in the address. Their files are under `public/`. */
import type { TaskName } from '../../tasks/options.ts';
import type { Screen } from '../route.svelte.ts';

export interface Demo {
  readonly task: TaskName;
  readonly name: string;
  readonly lead: string;
  /** Its link on the Start screen, and the sentence under it. The first demo has a button instead. */
  readonly offer?: readonly [link: string, text: string];
  /** What its notes are called in the project, by which an earlier copy is found. */
  readonly source: string;
  readonly folder: string;
  readonly notes: string;
  /** Turns notes that are kept in a shorter form into the format that `source` names. */
  readonly expand?: (text: string) => Promise<string>;
  readonly referrals?: string;
  /** Whether the folder has a `model.zip` and a `findings.json`, which `npm run demo` writes. */
  readonly model: boolean;
  /** Where it opens. */
  readonly screen: Screen;
  /** The note that it opens on. */
  readonly place?: number;
}

export const DEMOS: Readonly<Record<string, Demo>> = {
  '': {
    task: 'classify',
    name: 'Demo referrals',
    lead: 'Fictional referrals to five hospital teams.',
    source: 'Demo referrals.csv',
    folder: 'demo',
    notes: 'referrals.csv',
    model: true,
    screen: 'Use',
  },
  triage: {
    task: 'triage',
    name: 'Demo triage',
    lead: 'Fictional patients, referred to five mental health teams.',
    offer: [
      'Try referral triage',
      'A queue of whole patient histories, with the evidence for each team.',
    ],
    source: 'Demo histories.csv',
    folder: 'demo/triage',
    notes: 'notes.csv',
    referrals: 'referrals.csv',
    model: true,
    screen: 'Triage',
  },
  concepts: {
    task: 'concepts',
    name: 'Demo concepts',
    lead: 'Fictional notes from clinics and wards.',
    offer: [
      'Try clinical concepts',
      'Problems, treatments and tests marked in place, with what is denied kept apart.',
    ],
    source: 'Demo notes.jsonl',
    folder: 'demo/concepts',
    notes: 'notes.jsonl',
    model: false,
    screen: 'Concepts',
  },
  relations: {
    task: 'relations',
    name: 'Demo social histories',
    lead: 'Fictional social histories.',
    offer: ['Try relations', 'Who smokes, drinks or works, and how much, as one row an event.'],
    source: 'Demo social histories.jsonl',
    folder: 'demo/relations',
    notes: 'histories.txt',
    expand: async (text) => (await import('../relations/demo.ts')).historiesAsJsonLines(text),
    model: false,
    screen: 'Label',
    place: 0,
  },
  features: {
    task: 'features',
    name: 'Demo pathology',
    lead: 'Fictional breast pathology reports.',
    offer: [
      'Try pathology features',
      'Receptors, grade and stage from reports, with no text let out.',
    ],
    source: 'Demo pathology.csv',
    folder: 'demo/features',
    notes: 'reports.csv',
    model: false,
    screen: 'Features',
  },
};
