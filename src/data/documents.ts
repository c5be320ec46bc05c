/** Turns rows into documents, and accounts for every row that does not become one. */
import { UserError } from '../errors.ts';
import { annotator } from './annotate.ts';
import type { Report } from './annotations/types.ts';
import type { Choice, Column } from './columns.ts';
import { dateReader, type DateRules } from './date-column.ts';
import type { Document } from './document.ts';
import { labelSpeller } from './labels.ts';
import { isTooLong, MAX_NOTE_LENGTH } from './limits.ts';
import { METADATA_PREFIX } from './names.ts';
import { cellOf, isBlank, placeOf, type Table } from './table.ts';

export interface Reading {
  name: string;
  table: Table;
  all: Column[];
  chosen: Choice['chosen'];
  dates: DateRules;
  report: Report;
}

/** Returns a function that streams from the top at each call. */
export function documentReader(reading: Reading): () => AsyncGenerator<Document> {
  const { name, table, all, chosen, report } = reading;
  const { warn } = report;
  const dateOf = chosen.date && dateReader(name, table, chosen.date, reading.dates, warn);
  const { used, annotate } = annotator(all, chosen, report);
  const taken = new Set([...Object.values(chosen), ...used]);
  const others = all.filter((column) => !taken.has(column));

  return async function* () {
    const spell = labelSpeller(chosen.label?.values ?? [], warn);
    let position = 0;
    let firstSkip: string | undefined;
    let found = false;
    for await (const row of table.rows(warn)) {
      position++;
      const text = cellOf(row, chosen.text);
      if (isTooLong(text)) {
        throw new UserError(
          `In ${name}, ${placeOf(row)} has a note over the limit of ${MAX_NOTE_LENGTH.toLocaleString('en')} characters; split the note, or look there for a quotation mark that is not closed.`,
        );
      }
      const reason = row.problem ?? (isBlank(text) ? 'it has no text' : undefined);
      if (reason !== undefined) {
        firstSkip ??= `${placeOf(row)}: ${reason}`;
        report.skip(placeOf(row), reason);
        continue;
      }

      let id = chosen.id ? cellOf(row, chosen.id).trim() : String(position);
      if (id === '') {
        // A bare number could be another note's id.
        id = `row-${position}`;
        warn(`Notes with an empty id were named by their position, as in "row-1".`);
      }
      const label = spell(cellOf(row, chosen.label));
      const patient = cellOf(row, chosen.patient).trim();
      const date = await dateOf?.(row);
      // What could not be read as a date is kept as it was written.
      const rest = (chosen.date && !date ? [...others, chosen.date] : others)
        .map((column) => [column.name.replace(METADATA_PREFIX, ''), cellOf(row, column)] as const)
        .filter(([, value]) => !isBlank(value));
      found = true;
      yield {
        id,
        text,
        ...(label && { label }),
        ...(patient && { patient }),
        ...(date && { date }),
        ...annotate(row, text, label),
        ...(rest.length > 0 && { metadata: Object.fromEntries(rest) }),
      };
    }
    if (!found) {
      throw new UserError(
        `No note in ${name} could be read (${firstSkip ?? 'there are none'}); check the file${table.given ? '' : ' and which column holds the notes'}.`,
      );
    }
  };
}
