/**
 * Decides which column holds what. For each role the order is: the user's choice, the column that
 * a model was trained with, the column named as the role, then the best fit by name and values.
 */
import { indexesOf, namesSource, recognisePairs } from './annotations/pairs.ts';
import type { ColumnProblem } from './column-error.ts';
import { isDate } from './dates.ts';
import type { Columns } from './document.ts';
import { labelKey } from './labels.ts';
import {
  distinctNames,
  LINE_NUMBER,
  METADATA_PREFIX,
  nameKey,
  nameRank,
  nameWords,
} from './names.ts';
import { isBlank, ROLES, type Role, type Row } from './table.ts';
import { meanWords } from './words.ts';

export interface Column {
  index: number;
  /** Distinct within the table. */
  name: string;
  written: string;
  /** The sample's filled cells. */
  values: string[];
  meanWords: number;
}

export interface Choice {
  chosen: Partial<Record<Role, Column>>;
  /** The best fits for each role: one if it was settled, several if they tie. */
  candidates: Record<Role, string[]>;
  problems: ColumnProblem[];
}

/** From this many words a cell, on average, a column is prose rather than codes or names. */
const PROSE_WORDS = 3;
const MAX_LABEL_WORDS = 8;
const MAX_GUESSED_CLASSES = 50;

export function profileColumns(header: readonly string[], sample: readonly Row[]): Column[] {
  const sound = sample.filter((row) => row.problem === undefined);
  return distinctNames(header).map((name, index) => {
    const values = sound.map((row) => row.cells[index] ?? '').filter((cell) => !isBlank(cell));
    return { index, name, written: header[index], values, meanWords: meanWords(values) };
  });
}

/** An empty name in `asked` means that the role is to have no column. */
export function chooseColumns(all: Column[], asked: Columns, remembered: Columns): Choice {
  const choice: Choice = {
    chosen: {},
    candidates: { text: [], id: [], patient: [], date: [], label: [] },
    problems: [],
  };
  const named = (role: Role): Column[] => findByName(all, asked[role] ?? remembered[role] ?? '');
  const ofMentions = indexesOf(recognisePairs(all.map(({ name }) => name)) ?? []);
  const taken = new Set([
    ...ROLES.flatMap(named),
    ...all.filter(({ index }) => ofMentions.includes(index)),
  ]);

  for (const role of ROLES) {
    // A model's labels are never compared with a guessed column: it may hold something else.
    const trainedOn = role === 'label' ? remembered.label : undefined;
    let fits = named(role);
    if (fits.length === 0 && asked[role] === undefined) {
      const isSource = ({ name }: Column): boolean =>
        role === 'label' && ofMentions.length > 0 && namesSource(name);
      const free = all.filter((own) => !taken.has(own) && isGuessable(own) && !isSource(own));
      fits = free.filter((column) => nameRank(column.written, role) === 0);
      if (fits.length === 0 && role === 'label') fits = free.filter(isNamedLabels);
      if (fits.length === 0 && !trainedOn) fits = GUESS[role](free);
    }
    const candidates = fits.map((column) => column.name);
    choice.candidates[role] = candidates;
    for (const column of fits) taken.add(column);

    if (fits.length === 1) choice.chosen[role] = fits[0];
    else if (fits.length > 1) choice.problems.push({ kind: 'ambiguous', role, candidates });
    else {
      const requested = asked[role] ?? trainedOn;
      const kind = requested ? 'unknown' : 'missing';
      choice.problems.push({ kind, role, requested, candidates: all.map(({ name }) => name) });
    }
  }
  return choice;
}

export function isObjectList(cell: string): boolean {
  return /^\s*\[\s*(\{|\]\s*$)/.test(cell);
}

/** The name under which lists of labels are written. */
export function isNamedLabels({ written }: Column): boolean {
  return nameKey(written) === 'labels';
}

function isGuessable(column: Column): boolean {
  const { name, values } = column;
  // Under that name, empty lists are of labels rather than of annotations.
  const telling = isNamedLabels(column) ? values.filter((value) => value !== '[]') : values;
  return !METADATA_PREFIX.test(name) && !(telling.length > 0 && telling.every(isObjectList));
}

export function findByName(all: Column[], name: string): Column[] {
  const exact = all.filter((column) => column.name === name);
  const key = nameKey(name);
  if (exact.length > 0 || !key) return exact;
  const spelled = (column: Column): string[] => [
    column.name,
    column.name.replace(METADATA_PREFIX, ''),
  ];
  return all.filter((column) => spelled(column).map(nameKey).includes(key));
}

function bestNamed(columns: Column[], role: Role): Column[] {
  const ranks = columns.map((column) => nameRank(column.written, role));
  const best = Math.min(...ranks);
  return best === Infinity ? [] : columns.filter((_, index) => ranks[index] === best);
}

/** An NHS number has three words, but no letter. */
const isProse = (column: Column): boolean =>
  column.meanWords >= PROSE_WORDS && column.values.some((value) => /\p{L}/u.test(value));

/** Short values that repeat, other than dates and line numbers. */
function looksLikeClasses({ name, values }: Column): boolean {
  const classes = new Set(values.map(labelKey)).size;
  return (
    !LINE_NUMBER.test(name) &&
    classes >= 2 &&
    classes <= Math.min(MAX_GUESSED_CLASSES, values.length - 1) &&
    !values.every((value) => /\d[-/.]\w+[-/.]\d/.test(value))
  );
}

/** Mostly dates, and not ones that belong to the patient rather than to the note. */
function holdsDates({ name, values }: Column): boolean {
  const ofPatient = /birth|born|death|\bdo[bd]\b/.test(nameWords(name));
  return !ofPatient && values.filter(isDate).length > values.length / 2;
}

const GUESS: Record<Role, (free: Column[]) => Column[]> = {
  text(free) {
    const prose = free.filter(isProse);
    if (prose.length === 0) return free.length === 1 ? free : bestNamed(free, 'text');
    const longest = Math.max(...prose.map((column) => column.meanWords));
    const long = prose.filter((column) => column.meanWords >= longest / 3);
    const named = bestNamed(prose, 'text');
    // A short "comment" beside a long "history" is a question for the user.
    if (named.some((column) => long.includes(column))) return named;
    return prose.filter((column) => named.includes(column) || long.includes(column));
  },
  id: (free) =>
    bestNamed(
      free.filter(
        (column) =>
          column.values.length > 0 &&
          new Set(column.values).size === column.values.length &&
          nameRank(column.written, 'patient') === Infinity,
      ),
      'id',
    ),
  patient: (free) => bestNamed(free, 'patient'),
  date(free) {
    const dated = free.filter(holdsDates);
    const named = bestNamed(dated, 'date');
    // With no name to go by, a number such as 20240309 is more likely an identifier.
    if (named.length > 0) return named;
    return dated.filter(({ values }) => !values.some((value) => Number(value) > 0));
  },
  label(free) {
    const short = free.filter((column) => column.meanWords <= MAX_LABEL_WORDS);
    const named = bestNamed(short, 'label');
    if (named.length > 0) return named;
    return short.filter(
      (column) => nameRank(column.written, 'id') === Infinity && looksLikeClasses(column),
    );
  },
};
