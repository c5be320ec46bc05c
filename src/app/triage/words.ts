import { count } from '../../count.ts';
import { dayOf, daysBetween, hasDay } from '../../referrals/when.ts';

const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });

/** The day as it was written, whatever this computer's zone. */
export function showDay(date: string): string {
  return hasDay(date) ? DAY.format(new Date(dayOf(date))) : date;
}

export function showDayOfYear(date: string): string {
  return showDay(date).replace(/ \d{4}$/, '');
}

export function showMoment(date: string): string {
  return [showDay(date), /T(\d\d:\d\d)/.exec(date)?.[1]].filter(Boolean).join(', ');
}

/** Empty where a date is missing or is only a month. */
export function timeBefore(date: string, referred: string): string {
  if (!hasDay(date) || !hasDay(referred)) return '';
  const days = daysBetween(date, referred);
  if (days <= 0) return 'Day of referral';
  if (days < 21) return `${count(days, 'day')} before`;
  if (days < 70) return `${count(Math.round(days / 7), 'week')} before`;
  if (days < 730) return `${count(Math.round(days / 30.4), 'month')} before`;
  return `${count(Math.round(days / 365.25), 'year')} before`;
}

/** Whole percents, which never claim a certainty that only rounding gave. */
export function chance(p: number): string {
  if (p < 0.01) return '<1%';
  return p > 0.99 ? '>99%' : `${Math.round(100 * p)}%`;
}

export function today(): string {
  const now = new Date();
  return dayOf(new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString());
}
