/** The names that a project labels with, and what changing one does to a note. */
import { labelsOf, type Document } from '../data/document.ts';
import { labelKey } from '../data/labels.ts';
import { collapseSpaces } from '../data/words.ts';
import { UserError } from '../errors.ts';
import type { Mode } from './queue.ts';
import { retyped, withoutSpans } from './spans.ts';

/** Each list is in the order of its number keys. */
export interface Scheme extends Record<Mode, readonly string[]> {
  /** A note may have any number of classes. */
  readonly several: boolean;
}

export const NOUNS: Record<Mode, string> = { classes: 'class', spans: 'span type' };
export const MAX_NAME = 100;

/** @param others the names that it must differ from */
export function checkName(typed: string, others: readonly string[], noun: string): string {
  const name = collapseSpaces(typed);
  if (name === '' || name.length > MAX_NAME) {
    throw new UserError(`Give the ${noun} a name of 1 to ${MAX_NAME} characters.`);
  }
  const taken = others.find((other) => labelKey(other) === labelKey(name));
  if (taken !== undefined) throw new UserError(`There is a ${noun} “${taken}” already.`);
  return name;
}

/** With `undefined`, the note is unlabelled again. */
export function withLabels<T extends Document>(
  note: T,
  labels: readonly string[] | undefined,
  several: boolean,
): T {
  return several
    ? { ...note, label: undefined, labels: labels && [...new Set(labels)] }
    : { ...note, label: labels?.[0], labels: undefined };
}

/** Without `to`, the name is removed. A note that does not have it is returned itself. */
export function renamed<T extends Document>(note: T, mode: Mode, from: string, to?: string): T {
  if (mode === 'spans') {
    const matches = ({ label }: { label: string }): boolean => label === from;
    return to === undefined ? withoutSpans(note, matches) : retyped(note, matches, to);
  }
  const labels = labelsOf(note);
  if (!labels?.includes(from)) return note;
  const changed = labels.flatMap((label) => (label === from ? (to ?? []) : label));
  return withLabels(note, changed, note.labels !== undefined);
}

/** Those that hold the typed text: the very name first, then by where in the name it is. */
export function findNames(names: readonly string[], typed: string): string[] {
  const plain = (text: string): string =>
    labelKey(text)
      .normalize('NFD')
      .replace(/[\u0300-\u036f]/g, '');
  const wanted = plain(typed);
  const rank = (name: string): number =>
    [
      plain(name) === wanted,
      plain(name).startsWith(wanted),
      name.split(/[^\p{L}\p{N}]+/u).some((word) => plain(word).startsWith(wanted)),
      plain(name).includes(wanted),
    ].indexOf(true);
  return names
    .map((name) => ({ name, rank: rank(name) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ name }) => name);
}
