/** Finds the records in a JSON file: one to a line, or wherever one document keeps them. */
import { UserError } from '../../errors.ts';
import { readEnd, readHead, readText, wholeText } from '../decode.ts';
import { MAX_JSON_BYTES, MAX_ROW_LENGTH } from '../limits.ts';
import { nameRank } from '../names.ts';
import type { DataFile } from '../table.ts';
import { listNames } from '../words.ts';
import { countJsonLines } from './count-rows.ts';
import { parseJson, readJsonLines } from './json-lines.ts';
import { isFields, toCell, type Fields, type Records } from './records.ts';

/** Even under a comment or a code fence, so that the refusal is of that line. */
export const JSON_START = /^\s*((#|\/\/|```).*[\r\n]\s*)?(\{\s*["'}]|\[\s*([{"]|\[\s*"|\]\s*$))/;

/** One document would need a comma here, and a string cannot hold a line end. */
const BETWEEN_RECORDS = /\}[ \t]*[\r\n]\s*\{/;
const OVERLAP = 1024;
const END_BYTES = 1 << 20;

export async function openJson(file: DataFile): Promise<Records> {
  // Parsing would tell as much, but in a large file only after a wait.
  if (file.blob.size > MAX_ROW_LENGTH && !(await endsWell(file))) {
    throw new UserError(`${file.name} ends within a record, so it seems cut off; export it again.`);
  }
  if (await isJsonLines(file)) {
    return {
      format: 'jsonl',
      source: (warn) => readJsonLines(file, warn),
      countNotes: (key, enough) => countJsonLines(file.blob, key, enough),
    };
  }
  if (file.blob.size > MAX_JSON_BYTES) {
    throw new UserError(
      `${file.name} is over the limit of 500 MB for one JSON document; write it as JSON Lines, one note to a line.`,
    );
  }
  const warnings = new Set<string>();
  const text = await wholeText(file, (warning) => warnings.add(warning));
  const value = parseJson(text);
  if (value === undefined) {
    throw new UserError(
      `${file.name} is not whole, valid JSON; mend it, or export it again if it is cut off.`,
    );
  }
  const records = findRecords(value, file.name);
  const oneLine = records[0] === value && !text.trim().includes('\n');
  return {
    format: oneLine ? 'jsonl' : 'json',
    *source(warn) {
      for (const warning of warnings) warn(warning);
      for (const [index, each] of records.entries()) {
        const record = isFields(each) ? each : { text: typeof each === 'string' ? each : '' };
        yield { number: index + 1, place: `record ${index + 1}`, record };
      }
    },
  };
}

async function endsWell(file: DataFile): Promise<boolean> {
  const end = (await readEnd(file.blob, END_BYTES)).text.trimEnd();
  if (end === '') return true;
  if (!/[\]}]$/.test(end)) return false;
  const lastLine = Math.max(end.lastIndexOf('\n'), end.lastIndexOf('\r'));
  if (lastLine >= 0 && (await isJsonLines(file))) return isFields(parseJson(end.slice(lastLine)));
  return end.endsWith(/^\s*\[/.test(await readHead(file)) ? ']' : '}');
}

async function isJsonLines(file: DataFile): Promise<boolean> {
  let length = 0;
  let last = '';
  for await (const text of readText(file, () => {})) {
    if (length === 0 && /^\s*\[/.test(text)) return false;
    if (length === 0 && /^\s*[#/`]/.test(text)) return true;
    if (BETWEEN_RECORDS.test(last + text)) return true;
    if ((length += text.length) > MAX_ROW_LENGTH) break;
    last = text.slice(-OVERLAP);
  }
  return false;
}

function findRecords(value: unknown, name: string): unknown[] {
  if (!isFields(value)) {
    const list = value as unknown[];
    return list.length > 0 && list.every(Array.isArray) ? fromRows(list[0], list.slice(1)) : list;
  }
  const entries = Object.entries(value);
  const isText = (key: string): boolean => nameRank(key, 'text') < Infinity;
  const isNote = entries.some(
    ([key, field]) => typeof field === 'string' && nameRank(key, 'text') === 0,
  );
  if (isNote || 'resourceType' in value) return [value];

  // pandas: orient="split", then its default and DataFrame.to_dict("list").
  const { columns, data } = value;
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    return fromRows(columns, data);
  }
  const lists = listsOfRecords(value);
  if (lists.length === 0 && entries.every(([, field]) => typeof field === 'object' && field)) {
    const fields = entries as [string, Fields][];
    if (entries.some(([key]) => isText(key))) return fromColumns(fields);
    // Notes under their ids.
    return fields.map(([id, record]) => ({ id, ...record }));
  }
  const holdsText = (record: Fields): boolean => Object.keys(record).some(isText);
  const likely = lists.filter(([, records]) => records.some(holdsText));
  if (likely.length > 1) {
    throw new UserError(
      `In ${name}, ${listNames(likely.map(([key]) => key))} could each hold the notes; save each list as a file of its own.`,
    );
  }
  if (likely.length === 1) return likely[0][1];
  return lists.length === 1 && !entries.some(([key]) => isText(key)) ? lists[0][1] : [value];
}

/** As an API wraps its results: `{"notes": [...]}`, or `{"result": {"items": [...]}}`. */
function listsOfRecords(object: Fields, deeper = true): [key: string, records: Fields[]][] {
  return Object.entries(object).flatMap(([key, value]): [string, Fields[]][] => {
    if (Array.isArray(value))
      return value.length > 0 && value.every(isFields) ? [[key, value]] : [];
    return deeper && isFields(value) ? listsOfRecords(value, false) : [];
  });
}

function fromRows(names: unknown[], rows: unknown[][]): Fields[] {
  // pandas gives a list for a name that has several levels.
  const keys = names.map((name) => [name].flat().map(toCell).join());
  return rows.map((row) =>
    Object.fromEntries(row.slice(0, keys.length).map((cell, at) => [keys[at], cell])),
  );
}

function fromColumns(columns: [string, Fields][]): Fields[] {
  const rows = new Map<string, [string, unknown][]>();
  for (const [key, cells] of columns) {
    for (const [row, cell] of Object.entries(cells)) {
      if (!rows.get(row)?.push([key, cell])) rows.set(row, [[key, cell]]);
    }
  }
  return Array.from(rows.values(), (cells) => Object.fromEntries(cells));
}
