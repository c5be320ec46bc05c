/** How often a model is right in each group of notes, and whether any group is served worse. */
import type { Document } from '../data/document.ts';
import { labelKey } from '../data/labels.ts';
import { groupBy } from '../group-by.ts';
import type { Answer } from './answers.ts';
import { fisherLower, SIGNIFICANT } from './chance.ts';
import type { Facet, Scale } from './facets.ts';
import { shareOf, type Share } from './share.ts';

/** A smaller group is shown but not judged. */
export const ENOUGH = 10;
const MOST_BANDS = 4;
const MOST_VALUES = 20;

export interface Group extends Share {
  readonly name: string;
  /** There are enough notes in it, and outside it. */
  readonly judged: boolean;
  /** The other notes' share, if this group falls below it by more than chance. */
  readonly below?: Share;
}

interface Member<Own> {
  readonly answer: Own;
  readonly cell: string;
}

type Part<Own = Answer> = readonly [name: string, members: readonly Member<Own>[]];

/** The groups that follow the named ones, where they have members. */
export const LEFT_OVER = { other: 'Other values', empty: 'Not given' };

export function partition<Own extends Pick<Answer, 'position'>>(
  answers: readonly Own[],
  notes: readonly Document[],
  facet: Facet,
): Part<Own>[] {
  const members = answers.map((answer) => ({
    answer,
    cell: facet.cell(notes[answer.position]) ?? '',
  }));
  const filled = members.filter(({ cell }) => cell !== '');
  const named = facet.scale ? byBand(filled, facet.scale) : byValue(filled);
  const placed = new Set(named.flatMap(([, within]) => within));
  const parts: Part<Own>[] = [
    ...named,
    [LEFT_OVER.other, filled.filter((member) => !placed.has(member))],
    [LEFT_OVER.empty, members.filter(({ cell }) => cell === '')],
  ];
  return parts.filter(([, within]) => within.length > 0);
}

/**
 * A gap must pass two tests: Fisher's, allowing for the number of groups looked at, and that the
 * intervals do not meet, which allows for notes that share a patient.
 */
export function scoreGroups(parts: readonly Part[]): Group[] {
  const answers = parts.map(([, members]) => members.map(({ answer }) => answer));
  const tests = answers.filter(({ length }) => length >= ENOUGH).length;
  return parts.map(([name], i) => {
    const own = shareOf(answers[i]);
    const others = answers.filter((_, j) => j !== i).flat();
    if (own.n < ENOUGH || others.length < ENOUGH) return { name, ...own, judged: false };
    const rest = shareOf(others);
    const isBelow = fisherLower(own, rest) * tests < SIGNIFICANT && own.high < rest.low;
    return { name, ...own, judged: true, ...(isBelow && { below: rest }) };
  });
}

function byValue<Own>(members: readonly Member<Own>[]): Part<Own>[] {
  return [...groupBy(members, ({ cell }) => labelKey(cell)).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_VALUES)
    .map((within): Part<Own> => [within[0].cell, within])
    .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
}

/** Bands of about equal size. Equal values share a band. */
function byBand<Own>(members: readonly Member<Own>[], scale: Scale): Part<Own>[] {
  const sorted = members
    .flatMap((member) => {
      const place = scale(member.cell);
      return place ? { member, ...place } : [];
    })
    .sort((a, b) => a.rank - b.rank);
  const bands = Math.max(2, Math.min(MOST_BANDS, Math.floor(sorted.length / ENOUGH)));
  // A run of equal values goes where its middle falls, so that a common lowest or highest stands apart.
  let before = 0;
  const runs = [...groupBy(sorted, ({ rank }) => rank).values()];
  const banded = groupBy(runs, ({ length }) => {
    before += length;
    return Math.floor(((before - length / 2) / sorted.length) * bands);
  });
  return [...banded.values()].map((band) => {
    const within = band.flat();
    const ends = band.length > 1 ? [within[0], within[within.length - 1]] : [within[0]];
    return [ends.map(({ text }) => text).join(' to '), within.map(({ member }) => member)];
  });
}
