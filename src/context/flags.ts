/** What a note says about a mention. A mention that the patient simply has now has none of these. */
export interface Context {
  negated: boolean;
  /** Possible, suspected or hypothetical. */
  uncertain: boolean;
  historical: boolean;
  otherPerson: boolean;
}

/** `negativeResult` negates a finding ("HIV negative") but not a test, which was done. */
export const BITS = { negated: 1, uncertain: 2, historical: 4, otherPerson: 8, negativeResult: 16 };
export const EVERY_BIT = 31;

const WORDS: Record<keyof Context, string> = {
  negated: 'negated',
  uncertain: 'uncertain',
  historical: 'in the past',
  otherPerson: 'someone else',
};

/** Whether the note says that the patient has it, or once had. */
export function isAffirmed({ negated, uncertain, otherPerson }: Partial<Context>): boolean {
  return !negated && !uncertain && !otherPerson;
}

export function describeContext(context: Partial<Context>): string[] {
  return (Object.keys(WORDS) as (keyof Context)[]).flatMap((key) =>
    context[key] ? [WORDS[key]] : [],
  );
}
