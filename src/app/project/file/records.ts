/** A project's records as JSON and back. Nothing that is read is trusted. */
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { z } from 'zod';
import { areSound } from '../../../data/annotations/sound.ts';
import { STATES } from '../../../labelling/filter.ts';
import { FIRST_REFERRAL, MAX_DOCUMENTS } from '../../../store/records.ts';
import type { FiledKind, SavedRun } from '../../../store/records.ts';
import type { Put } from '../../../store/shelf.ts';
import { budgetOptions } from '../../../sweep/axes.ts';
import { sweepSchema } from '../../../sweep/record.ts';
import { unzipModel } from '../../../tasks/archive.ts';
import { descriptionOf, TASK_NAMES } from '../../../tasks/descriptions.ts';
import { readManifest } from '../../../tasks/manifest.ts';
import type { Findings } from '../../../tasks/types.ts';

const count = z.int().min(0);
const text = z.string();
const range = z.object({ start: count, end: count });
const target = z.object({ span: count, event: count.optional() });
const relation = z.object({
  ...{ from: count, to: count, label: text },
  ...{ fromEvent: count.optional(), toEvent: count.optional() },
});
const some = (item: z.ZodType): z.ZodType => z.array(item).optional();

const marking = z.object({
  label: text.optional(),
  labels: some(text),
  spans: some(range.extend({ label: text, fragments: some(range) })),
  relations: some(relation),
  events: some(z.object({ trigger: count, label: text, arguments: z.array(target) })),
  groups: some(z.object({ label: text, members: z.array(target) })),
  codeRelations: some(z.object({ from: text, to: text, label: text })),
  questions: some(z.object({ id: text, text, answers: z.array(range).optional() })),
});
const note = marking.extend({
  ...{ id: text, text, test: z.boolean(), patient: text.optional(), date: text.optional() },
  metadata: z.record(text, text).optional(),
  row: text.optional(),
});
const source = z.object({
  ...{ name: text, demo: z.boolean(), format: text, documents: count, skipped: count },
  columns: z.record(text, text),
  warnings: z.array(text),
  skippedRows: z.array(z.object({ place: text, reason: text })),
});
const findings = z.custom<Findings>((value) =>
  TASK_NAMES.some((task) => descriptionOf(task).findings.safeParse(value).success),
);
const referral = z.object({
  ...{ id: text, referred: text, test: z.boolean(), dischargeUnread: z.literal(true).optional() },
  ...{ patient: text.optional(), team: text.optional(), discharged: text.optional() },
  letter: text.optional(),
  removed: z.literal(true).optional(),
  metadata: z.record(text, text).optional(),
});
const referralSource = source.pick({
  name: true,
  columns: true,
  warnings: true,
  skippedRows: true,
});
const verdict = z.object({
  ...{ team: text.optional(), reason: text.optional(), time: count },
  suggested: z
    .object({
      run: text,
      team: text,
      probability: z.number(),
      plausible: z.array(text),
      review: z.boolean(),
    })
    .optional(),
});
const decision = z.object({
  position: count,
  run: text,
  before: z.array(text),
  after: z.array(text),
});
const labelling = z.object({
  scheme: z.object({ classes: z.array(text), spans: z.array(text), several: z.boolean() }),
  mode: z.enum(['classes', 'spans']),
  filter: z.object({
    ...{ text: text.optional(), name: text.optional(), cell: z.tuple([text, text]).optional() },
    state: z.enum(STATES).optional(),
    positions: some(count),
  }),
  skipped: z.array(count),
});
const run = z.object({
  id: text,
  name: text,
  created: count,
  source: text,
  demo: z.boolean(),
  archive: text,
});
const sweep = z.object({
  axes: z.record(text, z.array(z.union([text, z.number()]))),
  options: z.record(text, z.json()),
  budget: budgetOptions,
  sweep: sweepSchema,
});

/**
 * In the order of export: a record that names a note comes before the notes, so that it finds its
 * note in the file even if another tab adds some meanwhile.
 */
const SHAPES: Record<FiledKind, z.ZodType> = {
  settings: z.object({ key: text, value: z.json() }),
  // Each is checked by its own feature, as it is read.
  parts: z.object({ key: text, value: z.object({ version: count, value: z.unknown() }) }),
  runs: z.object({ key: text, value: run }),
  findings: z.object({ key: text, value: findings }),
  sweep: z.object({ key: z.literal(0), value: sweep }),
  decisions: z.object({ key: count, value: decision }),
  verdicts: z.object({ key: count, value: verdict }),
  referralSource: z.object({ key: z.literal(0), value: referralSource }),
  referrals: z.object({ key: count, value: z.array(referral) }),
  labelling: z.object({ key: z.literal('record'), value: labelling }),
  markings: z.object({ key: count, value: marking }),
  sources: z.object({ key: count, value: source }),
  documents: z.object({ key: count, value: z.array(note) }),
};

export const FILED_KINDS = Object.keys(SHAPES) as FiledKind[];

const anyRecord = z.object({ kind: z.enum(FILED_KINDS) });

export async function toJson(record: Put): Promise<string> {
  if (record.kind !== 'runs') return JSON.stringify(record);
  const archive = toBase64(new Uint8Array(await record.value.archive.arrayBuffer()));
  // These two are read from the archive.
  const value = { ...record.value, archive, summary: undefined, contents: undefined };
  return JSON.stringify({ ...record, value });
}

/** Throws if it is no record. It is checked but not rebuilt, because zod drops a `__proto__`. */
export function fromJson(json: unknown): Put {
  SHAPES[anyRecord.parse(json).kind].parse(json);
  const record = json as Put;
  if (record.kind !== 'runs') return record;
  const bytes = fromBase64(record.value.archive as unknown as string);
  const files = unzipModel(bytes, 'A run of this project');
  const value: SavedRun = {
    ...record.value,
    summary: readManifest(files),
    archive: new Blob([bytes as BlobPart], { type: 'application/zip' }),
    contents: Object.entries(files).map(([file, { length }]) => ({ file, size: length })),
  };
  return { ...record, value };
}

/** Pages leave no gap, every marking and verdict has its note or referral, and marks fit their notes. */
export function fitTogether(records: readonly Put[]): boolean {
  const ends = { documents: 0, referrals: FIRST_REFERRAL };
  for (const { kind, key, value } of records) {
    if (kind !== 'documents' && kind !== 'referrals') continue;
    if (key !== ends[kind]) return false;
    ends[kind] += value.length;
  }
  const hasItsOwn = ({ kind, key }: Put): boolean => {
    if (kind === 'verdicts' && key >= FIRST_REFERRAL) return key < ends.referrals;
    return (kind !== 'markings' && kind !== 'verdicts') || key < ends.documents;
  };
  if (ends.documents > MAX_DOCUMENTS || !records.every(hasItsOwn)) return false;
  const notes = records.flatMap((record) => (record.kind === 'documents' ? record.value : []));
  return (
    notes.every((note) => areSound(note, note.text)) &&
    records.every(({ kind, key, value }) => kind !== 'markings' || areSound(value, notes[key].text))
  );
}
