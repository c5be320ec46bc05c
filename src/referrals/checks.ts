/** Refuses two tables from which no history could come. */
import type { Document } from '../data/document.ts';
import { UserError } from '../errors.ts';
import type { Caseload } from './caseload.ts';

export function checkNotes(
  name: string,
  notes: readonly Document[],
  where: (role: string) => string,
): void {
  const lacking = (['patient', 'date'] as const).find((role) => !notes.some((note) => note[role]));
  if (!lacking) return;
  throw new UserError(
    `No note in ${name} has a ${lacking}, so none can join a referral's history; name that column ${where(lacking)}.`,
  );
}

export function checkOverlap({ cases }: Caseload, name: string): void {
  if (cases.some(({ notes }) => notes.length > 0)) return;
  throw new UserError(
    `No referral in ${name} has a note of its patient from that day or before; check that both tables use the same patient ids, and check their dates.`,
  );
}
