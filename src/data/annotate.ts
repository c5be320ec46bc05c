/** Finds a table's annotations: Bedside's own lists, as fields or JSON cells, or a marked pair. */
import { annotationsOfPair, indexesOf, recognisePairs } from './annotations/pairs.ts';
import { ANNOTATION_FIELDS, annotationsOfRecord } from './annotations/record.ts';
import type { Annotations, Report } from './annotations/types.ts';
import { isObjectList, type Choice, type Column } from './columns.ts';
import { parseJson } from './formats/json-lines.ts';
import { labelSpeller } from './labels.ts';
import { nameKey } from './names.ts';
import { cellOf, isBlank, placeOf, type Row } from './table.ts';

export interface Annotator {
  /** The columns that become annotations, and so are not metadata. */
  used: Column[];
  annotate(row: Row, text: string, label?: string): Annotations;
}

export function annotator(all: Column[], chosen: Choice['chosen'], report: Report): Annotator {
  const roles = Object.values(chosen);
  const lists = ANNOTATION_FIELDS.flatMap((field) => {
    const column = all.find(({ name }) => nameKey(name) === nameKey(field));
    const fits = column && !roles.includes(column) && column.values.every(isObjectList);
    return fits ? [{ field, column }] : [];
  });
  // Without spans to point to, "events" or "groups" are something else of the hospital's.
  const spanned = lists.some(({ field }) => field === 'spans');
  const held = lists.filter(
    ({ field }) => spanned || field === 'questions' || field === 'codeRelations',
  );

  const pair = spanned ? undefined : recognisePairs(all.map(({ name }) => name));
  if (pair) {
    const indexes = indexesOf(pair);
    const types = all.filter(({ index }) => pair.some(({ type }) => type === index));
    const spell = labelSpeller(
      types.flatMap(({ values }) => values),
      report.warn,
    );
    const spelled = ({ cells }: Row): string[] =>
      cells.map((cell, at) =>
        types.some(({ index }) => index === at) ? (spell(cell) ?? '') : cell,
      );
    return {
      used: all.filter(({ index }) => indexes.includes(index)),
      annotate: (row, text, label) =>
        annotationsOfPair(pair, spelled(row), { text, label }, report, placeOf(row)),
    };
  }

  function listIn(row: Row, column: Column): unknown {
    const cell = cellOf(row, column);
    const list = row.record?.[column.written] ?? (isBlank(cell) ? undefined : cell);
    const parsed = typeof list === 'string' ? parseJson(list) : list;
    if (list === undefined || Array.isArray(parsed)) return parsed;
    report.skip(`${placeOf(row)}, ${column.name}`, 'it is not a whole JSON list');
    return undefined;
  }
  return {
    used: held.map(({ column }) => column),
    annotate(row, text) {
      if (held.length === 0) return {};
      const record = Object.fromEntries(
        held.map(({ field, column }) => [field, listIn(row, column)]),
      );
      return annotationsOfRecord(record, text, report, placeOf(row));
    },
  };
}
