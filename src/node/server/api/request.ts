/** From a request's JSON to documents. Where a file's bad row is skipped, here it refuses the whole. */
import type { z } from 'zod';
import { ANNOTATION_FIELDS, annotationsOfRecord } from '../../../data/annotations/record.ts';
import type { Report } from '../../../data/annotations/types.ts';
import { joinNotes, type History } from '../../../data/history.ts';
import { isTooLong, MAX_NOTE_LENGTH } from '../../../data/limits.ts';
import { isBlank, isNote } from '../../../data/table.ts';
import { newestFirst } from '../../../referrals/when.ts';
import { descriptionOf, type TaskName } from '../../../tasks/descriptions.ts';
import { MAX_DOCUMENTS } from './options.ts';
import { refusal } from './refusal.ts';
import { requestSchema, type documentSchema } from './schemas.ts';

type Given = z.output<typeof documentSchema>;

export interface Asked {
  readonly documents: readonly History[];
  readonly evidence: boolean;
  /** Of what was mended in annotations, such as offsets in another unit. */
  readonly warnings: readonly string[];
}

const NOT_COLUMNS = new Set(['id', 'text', 'label', 'patient', 'date', ...ANNOTATION_FIELDS]);

export function readRequest(json: unknown, task: TaskName): Asked {
  const { data, error } = requestSchema.safeParse(json);
  if (error) throw complaint(error.issues[0]);
  const { evidence } = data;
  if (evidence && !descriptionOf(task).explains) {
    throw refusal(422, `A ${task} model has no evidence to add; leave "evidence" out.`);
  }
  const warnings = new Set<string>();
  const report: Report = {
    warn: (warning) => void warnings.add(warning),
    skip(place, reason) {
      throw refusal(400, `Cannot read ${place} (${reason}); mend it, or leave it out.`);
    },
  };
  const documents = data.documents.map((given, i) => {
    const place = `documents[${i}]`;
    const body = bodyOf(given, task, place);
    return {
      id: String(given.id ?? i + 1),
      ...body,
      ...annotationsOfRecord(given, body.text, report, place),
      ...columnsOf(given),
    };
  });
  return { documents, evidence, warnings: [...warnings] };
}

function complaint(issue: z.core.$ZodIssue): Error {
  const { path, message } = issue;
  const place = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`));
  const subject = place.join('').slice(1) || 'The body';
  if (issue.code === 'too_big' && issue.origin === 'array') {
    const limit = MAX_DOCUMENTS.toLocaleString('en');
    return refusal(413, `${subject} is over the limit of ${limit} items; send fewer.`);
  }
  return refusal(400, `${subject} is not valid (${message}); send {"documents": [{"text": "…"}]}.`);
}

function bodyOf(
  { text, notes }: Given,
  task: TaskName,
  place: string,
): Pick<History, 'text' | 'notes'> {
  if (notes && text !== undefined) throw refusal(400, `${place} has text and notes; give one.`);
  if (notes && task !== 'triage') {
    throw refusal(422, `A ${task} model reads no history; give ${place} a text in place of notes.`);
  }
  const body = notes ? joinNotes(ordered(notes)) : { text: text ?? '' };
  if (!isNote(body.text))
    throw refusal(400, `${place} has no text; give it some, or leave it out.`);
  if (isTooLong(body.text)) {
    const limit = MAX_NOTE_LENGTH.toLocaleString('en');
    throw refusal(413, `${place} is over the limit of ${limit} characters; split it.`);
  }
  return body;
}

function ordered(given: NonNullable<Given['notes']>): Parameters<typeof joinNotes>[0] {
  const notes = given.map(({ id, date, text }, i) => ({
    id: String(id ?? i + 1),
    date: date ?? undefined,
    text,
  }));
  const dated = notes.flatMap(({ date, ...note }) => (date ? { ...note, date } : []));
  return dated.length === notes.length ? newestFirst(dated) : notes;
}

function columnsOf(given: Given): Pick<History, 'metadata'> {
  const others = Object.entries(given).filter(([name]) => !NOT_COLUMNS.has(name));
  const cells = [...others, ...Object.entries(given.metadata ?? {})].filter(
    (cell): cell is [string, string] => typeof cell[1] === 'string' && !isBlank(cell[1]),
  );
  return cells.length > 0 ? { metadata: Object.fromEntries(cells) } : {};
}
