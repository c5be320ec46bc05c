/** What a column's name says of its role. */
import { ROLES, type Role } from './table.ts';
import { collapseSpaces } from './words.ts';

/** `Note_Text`, `noteText` and ` NOTE TEXT ` all give `note text`. */
export function nameWords(name: string): string {
  return name
    .normalize('NFC')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

/** Equal for names that differ only in case, spacing or punctuation. */
export function nameKey(name: string): string {
  return nameWords(name).replaceAll(' ', '');
}

/** Marks a column as a document's metadata, so that it is never guessed to have a role. */
export const METADATA_PREFIX = /^metadata\./;

/** Numbers the rows over which a long note is spread. */
export const LINE_NUMBER = /^(note[ _]?)?line([ _]?(no|num|number))?$/i;

const NUMBER = '(id|identifier|number|num|no|key|ref)';

/** Patterns over `nameWords`, the more telling first. A name equal to the role outranks them all. */
const PATTERNS: Record<Role, RegExp[]> = {
  text: [
    /^(\S+ ){0,2}(\S*text|note|report|letter|narrative|transcript(ion)?|body|content|summary|document|sentence|abstract|comment|description|message)s?$/,
  ],
  id: [
    new RegExp(`^(note|doc|document|report|letter|text|row|record) ?${NUMBER}$`),
    /^(\S+ ){0,2}(id|identifier|uid|uuid)$/,
  ],
  patient: [
    new RegExp(`^(patient|pat|pt|subject|person|participant) ?${NUMBER}$`),
    /^(pid|(patient )?mrn|medical record (number|no)|(nhs|chi|hospital) ?(number|no))$/,
    new RegExp(`^((local )?(patient|client|service user)|brc) ?${NUMBER}$|^(client|service user)$`),
  ],
  date: [
    /^(note|doc|document|report|letter|chart) ?date( ?time)?$/,
    /^(\S+ ){0,2}(\S*date( ?time)?|timestamp)$|^date (of )?\S+$/,
  ],
  label: [
    /^((\S+ )?labels?|label \S+)$/,
    /^(\S+ )?(class|classification|category|target|outcome|speciali?ty|diagnosis|urgency|priority|triage)$/,
  ],
};

/** 0 for the role's own name, more for a less telling one, and Infinity for no hint at all. */
export function nameRank(name: string, role: Role): number {
  const words = nameWords(name);
  if (words === role) return 0;
  return PATTERNS[role].findIndex((pattern) => pattern.test(words)) + 1 || Infinity;
}

export function suggestsRole(name: string): boolean {
  return ROLES.some((role) => nameRank(name, role) < Infinity);
}

/** Gives every column a name of its own, by which the user can choose it. */
export function distinctNames(header: readonly string[]): string[] {
  /** Each name so far, with the number that its next copy is to try. */
  const taken = new Map<string, number>();
  return header.map((written, index) => {
    const base = collapseSpaces(written) || `column ${index + 1}`;
    let [name, copy] = [base, taken.get(base) ?? 2];
    while (taken.has(name)) name = `${base} (${copy++})`;
    taken.set(name, 2).set(base, copy);
    return name;
  });
}
