/** What the JSON exports of annotation tools have in common. */
import type { Document } from '../document.ts';
import { nameRank } from '../names.ts';
import type { Role } from '../table.ts';
import { name } from './shapes.ts';

/** The value of the field whose name best suggests the role. */
export function fieldFor(role: Role, fields: Record<string, unknown>): string | undefined {
  const [best] = Object.keys(fields)
    .filter((key) => nameRank(key, role) < Infinity && name.safeParse(fields[key]).success)
    .sort((a, b) => nameRank(a, role) - nameRank(b, role));
  return best === undefined ? undefined : String(fields[best]);
}

/** Tools pass on the columns that were imported, and splits need the patient among them. */
export function patientOf(fields: Record<string, unknown>): Pick<Document, 'patient'> {
  const patient = fieldFor('patient', fields)?.trim();
  return patient === undefined ? {} : { patient };
}

/** Only a name such as `id` or `note_id`: any other `_id` may be shared by many notes. */
export function noteIdOf(fields: Record<string, unknown>): string | undefined {
  const own = Object.entries(fields).filter(([key]) => nameRank(key, 'id') <= 1);
  return fieldFor('id', Object.fromEntries(own))?.trim();
}
