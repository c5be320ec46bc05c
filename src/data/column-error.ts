import { UserError } from '../errors.ts';
import type { Role, Where } from './table.ts';
import { countWords, isSentence, listNames } from './words.ts';

export interface ColumnProblem {
  /** `unknown`: the column asked for is not there. `missing`: none fits. `ambiguous`: several do. */
  kind: 'unknown' | 'missing' | 'ambiguous';
  role: Role;
  /** The columns that fit equally, or else those from which to choose. */
  candidates: string[];
  /** The name that was asked for, if one was. */
  requested?: string;
}

const MOST_WORDS = 5;

const CONTENTS: Record<Role, string> = {
  text: 'notes',
  label: 'labels',
  id: 'note ids',
  patient: 'patient ids',
  date: 'dates',
};

export class ColumnError extends UserError implements ColumnProblem {
  readonly kind: ColumnProblem['kind'];
  readonly role: Role;
  readonly candidates: string[];
  readonly requested?: string;

  constructor(file: string, problem: ColumnProblem, where: Where) {
    const { role } = problem;
    super(describeProblem(file, problem, CONTENTS[role], where(`--${role}-column`)));
    this.kind = problem.kind;
    this.role = problem.role;
    this.candidates = problem.candidates;
    this.requested = problem.requested;
  }
}

/** After a lost line break, a note stands in the row of names. */
function isNoNote(name: string): boolean {
  return countWords(name) <= MOST_WORDS && !isSentence(name);
}

/** @param option where to choose the column, as in "with --text-column" */
export function describeProblem(
  file: string,
  { kind, candidates, requested }: Omit<ColumnProblem, 'role'>,
  contents: string,
  option: string,
): string {
  const names = listNames(candidates, kind === 'ambiguous' ? undefined : isNoNote);
  switch (kind) {
    case 'unknown':
      return `${file} has no column "${requested}"; name one of ${names} ${option}.`;
    case 'missing':
      return `${file} has no column that looks like ${contents} (it has ${names}); add one, or name one ${option}.`;
    case 'ambiguous':
      return `In ${file}, ${names} could each hold the ${contents}; choose one ${option}.`;
  }
}
