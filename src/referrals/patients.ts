/** Matches the patients of two tables, whose ids may have been written in different ways. */

/** The same for `00123` and `123.0`, for `943 476 5919` and `9434765919`, and in either case. */
export function patientKey(id: string): string {
  return id
    .toLowerCase()
    .replace(/[\s-]|^'/g, '')
    .replace(/^0*([1-9]\d*|0)(\.0+)?$/, '$1');
}

function spellings(ids: Iterable<string>): Map<string, string[]> {
  const byKey = new Map<string, string[]>();
  for (const id of new Set(ids)) {
    if (!byKey.get(patientKey(id))?.push(id)) byKey.set(patientKey(id), [id]);
  }
  return byKey;
}

export interface Matching {
  /** From a referral's patient to that patient's id in the notes. */
  readonly inNotes: Map<string, string>;
  /** How many were matched although spelled otherwise. */
  readonly respelled: number;
  /** How many have a lookalike that was taken for someone else. */
  readonly keptApart: number;
}

/**
 * Two people's histories must never merge. So ids that are not equal match only where each table
 * has just one id of that look.
 */
export function matchPatients(referred: Iterable<string>, noted: Iterable<string>): Matching {
  const inNotes = new Map<string, string>();
  let [respelled, keptApart] = [0, 0];
  const ofNotes = spellings(noted);
  for (const [key, ids] of spellings(referred)) {
    const theirs = ofNotes.get(key) ?? [];
    if (ids.length === 1 && theirs.length === 1) {
      inNotes.set(ids[0], theirs[0]);
      if (ids[0] !== theirs[0]) respelled++;
      continue;
    }
    for (const id of ids) if (theirs.includes(id)) inNotes.set(id, id);
    if (ids.length > 1 || theirs.length > 1) keptApart += ids.length;
  }
  return { inNotes, respelled, keptApart };
}
