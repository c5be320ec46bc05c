/** What a note says about a mention. A mention that the patient simply has now has none of these. */
export interface Context {
  negated: boolean;
  /** Possible, suspected or hypothetical. */
  uncertain: boolean;
  historical: boolean;
  otherPerson: boolean;
  /** Named as the cause of an allergy or intolerance, and not as something given. */
  allergy: boolean;
}

export const FLAGS = ['negated', 'uncertain', 'historical', 'otherPerson', 'allergy'] as const;

/** `negativeResult` negates a finding ("HIV negative") but not a test, which was done. */
export const BITS = {
  negated: 1,
  uncertain: 2,
  historical: 4,
  otherPerson: 8,
  allergy: 16,
  negativeResult: 32,
};
export const EVERY_BIT = 63;

const WORDS: Record<keyof Context, string> = {
  negated: 'negated',
  uncertain: 'uncertain',
  historical: 'in the past',
  otherPerson: 'someone else',
  allergy: 'allergy',
};

/** Whether the note says that the patient has it, or once had. */
export function isAffirmed({
  negated,
  uncertain,
  otherPerson,
  allergy,
}: Partial<Context>): boolean {
  return !negated && !uncertain && !otherPerson && !allergy;
}

export function describeContext(context: Partial<Context>): string[] {
  return FLAGS.flatMap((flag) => (context[flag] ? [WORDS[flag]] : []));
}

/** All its flags in words, for a table's `status` column. */
export function describeStatus(context: Partial<Context>): string {
  return describeContext(context).join(', ') || 'present';
}
