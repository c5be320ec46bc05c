/** Compares the ISO 8601 dates that the readers give: with or without a time, a zone or a day. */
export const DAY_MILLISECONDS = 86_400_000;
const DAY_LENGTH = '2024-03-09'.length;
const ZONE = /T.*(Z|[+-]\d\d:\d\d)$/;
/** Databases export a date alone as midnight, with or without a zone. */
const TIME = /T(?!00:00:00(?!\.))/;

export function hasDay(date: string): boolean {
  return date.length >= DAY_LENGTH;
}

/** The calendar day as written, whatever the zone. */
export function dayOf(date: string): string {
  return date.slice(0, DAY_LENGTH);
}

/** In calendar days. */
export function daysBetween(from: string, to: string): number {
  return (Date.parse(dayOf(to)) - Date.parse(dayOf(from))) / DAY_MILLISECONDS;
}

/** For sorting, in milliseconds. A time with no zone is taken as UTC, never as this computer's. */
export function instantOf(date: string): number {
  return Date.parse(date.includes('T') && !ZONE.test(date) ? `${date}Z` : date);
}

/** Of two with one date, the later in the list is taken for the newer. */
export function newestFirst<Note extends { date: string }>(notes: readonly Note[]): Note[] {
  return notes
    .map((note) => ({ note, instant: instantOf(note.date) }))
    .sort((a, b) => a.instant - b.instant)
    .map(({ note }) => note)
    .reverse();
}

function clockOf(date: string): number {
  return instantOf(date.replace(/(?<=T.*)(Z|[+-]\d\d:\d\d)$/, ''));
}

/** A month or a year alone may mean any day up to its last. */
function lastDayOf(date: string): string {
  if (hasDay(date)) return dayOf(date);
  const [year, month = 12] = date.split('-').map(Number);
  return dayOf(new Date(Date.UTC(year, month, 0)).toISOString());
}

/** `same-day` where nothing shows which came first. */
export type Timing = 'before' | 'same-day' | 'after';

export function timingOf(note: string, referred: string): Timing {
  if (TIME.test(note) && TIME.test(referred)) {
    const moment = ZONE.test(note) && ZONE.test(referred) ? instantOf : clockOf;
    return moment(note) <= moment(referred) ? 'before' : 'after';
  }
  const [written, made] = [lastDayOf(note), dayOf(referred)];
  if (written === made) return 'same-day';
  return written < made ? 'before' : 'after';
}

/** Whether both have a time, and only one says in which zone. */
export function mixesZones(a: string, b: string): boolean {
  return TIME.test(a) && TIME.test(b) && ZONE.test(a) !== ZONE.test(b);
}
