/** Reads Label Studio's JSON and JSON-MIN exports. A model's `predictions` are not annotations. */
import { z } from 'zod';
import type { Document } from '../document.ts';
import type { DataFile } from '../table.ts';
import { assemble, emptyDraft, hasText, setAttribute, type Draft } from './draft.ts';
import { fieldFor, noteIdOf, patientOf } from './exports.ts';
import type { Context, Format } from './format.ts';
import { isJson, readRecords } from './json.ts';
import { check, checkEach, name, offset, optional } from './shapes.ts';
import { UNTYPED, type Details, type Report } from './types.ts';

const FULL = /"(annotations|completions)"\s*:\s*\[/;
const RESULT = /"(result|from_name|total_annotations)"\s*:/;
const MINIMAL = [/"annotation_id"\s*:/, /"labels"\s*:\s*\[/, /"start"\s*:/];

export const LABEL_STUDIO: Format = {
  format: 'label-studio',
  recognises: (head) =>
    isJson(head) &&
    [[FULL, RESULT], MINIMAL].some((signs) => signs.every((sign) => sign.test(head))),
  read,
};

const names = optional(z.array(name));
const ANNOTATION = z.object({
  result: z.array(z.unknown()),
  was_cancelled: optional(z.boolean()),
  ground_truth: optional(z.boolean()),
  updated_at: optional(z.string()),
});
const TASK = z.object({
  id: optional(name),
  data: z.looseObject({}),
  annotations: optional(z.array(ANNOTATION)),
  completions: optional(z.array(ANNOTATION)),
});
const VALUE = z.object({
  start: optional(offset),
  end: optional(offset),
  text: optional(z.union([z.string(), z.array(z.string())])),
  labels: names,
  choices: names,
  taxonomy: optional(z.array(z.array(name))),
});
const ITEM = z.object({
  id: optional(name),
  from_name: optional(name),
  to_name: optional(name),
  value: optional(VALUE),
  from_id: optional(name),
  to_id: optional(name),
  direction: optional(z.string()),
  labels: names,
});

type Task = z.output<typeof TASK>;
type Item = { item: z.output<typeof ITEM>; place: string };

async function* read(file: DataFile, context: Context): AsyncGenerator<Document> {
  const { report, head, nextId } = context;
  const full = FULL.test(head);
  const hasSpans = /"start"\s*:/.test(head);
  for await (const { record, place } of readRecords(file, context)) {
    const position = nextId();
    const task = check(TASK, full ? record : expand(record), place, report);
    if (!task) continue;
    const result = chooseResult(task, place, report);
    const items = checkEach(ITEM, result, `${place}, result`, report);
    const text = textOf(task.data, items);
    if (!hasText(text, place, report)) continue;
    const { draft, labels } = draftOf(items, text, report);
    const annotations = assemble({ text, place, fromBrowser: true }, draft, report);
    yield {
      id: noteIdOf(task.data) ?? task.id ?? position,
      text,
      ...(result && { labels }),
      ...patientOf(task.data),
      ...(result && (hasSpans || draft.spans.length > 0) && annotations),
    };
  }
}

/** JSON-MIN puts a task's data and its results side by side. */
function expand({ annotation_id, ...data }: Record<string, unknown>): unknown {
  const label = fieldFor('label', data);
  const values = Object.values(data)
    .flat()
    .filter(
      (value) => typeof value === 'object' && value && ('start' in value || 'choices' in value),
    );
  const result = [...values, ...(label ? [{ choices: [label] }] : [])].map((value) => ({ value }));
  return { data, annotations: annotation_id ? [{ result }] : [] };
}

function chooseResult(task: Task, place: string, report: Report): unknown[] | undefined {
  const done = (task.annotations ?? task.completions ?? []).filter((each) => !each.was_cancelled);
  const truth = done.find((each) => each.ground_truth);
  if (!truth && done.length > 1) {
    report.warn(
      `${place} has ${done.length} annotations and no ground truth, so the latest was read.`,
    );
  }
  const byTime = done.toSorted((a, b) => (a.updated_at ?? '').localeCompare(b.updated_at ?? ''));
  return (truth ?? byTime.at(-1))?.result;
}

/** The export does not say which field was shown, though a result is often named after it. */
function textOf(data: Record<string, unknown>, items: Item[]): string {
  const texts = Object.values(data).filter((value) => typeof value === 'string');
  const named = [data[items[0]?.item.to_name ?? ''], data.text].find(
    (each) => typeof each === 'string',
  );
  return named ?? texts.reduce((a, b) => (b.length > a.length ? b : a), '');
}

function draftOf(items: Item[], text: string, report: Report): { draft: Draft; labels: string[] } {
  const draft = emptyDraft();
  const labels: string[] = [];
  // What is chosen for a region comes as another result with the region's id.
  const regions = new Map<string, Details>();
  const labelled = new Set(
    items.flatMap(({ item }) => (item.value?.labels?.length ? [item.id] : [])),
  );
  const literal = text.includes('\\n');
  for (const { item, place } of items) {
    const { id, from_id: from, to_id: to, value } = item;
    const choices = value?.choices ?? value?.taxonomy?.map((path) => path.join(' / '));
    if (from && to) {
      for (const label of item.labels?.length ? item.labels : ['related']) {
        if (item.direction !== 'left') draft.relations.push({ place, label, from, to });
        if (['left', 'bi'].includes(item.direction ?? ''))
          draft.relations.push({ place, label, from: to, to: from });
      }
    } else if (value?.start !== undefined && value.end !== undefined) {
      const details = regions.get(id ?? place) ?? {};
      regions.set(id ?? place, details);
      if (choices) setAttribute(details, item.from_name ?? 'choice', choices.join('|'));
      if (Array.isArray(value.text)) details.comment = value.text.join('\n');
      const written = typeof value.text === 'string' ? value.text : undefined;
      // A line end in the quote may be written as a backslash and an n.
      const quote = literal ? written : written?.replaceAll('\\n', '\n');
      const ranges = [{ start: value.start, end: value.end }];
      const types = value.labels?.length ? value.labels : labelled.has(id) ? [] : [UNTYPED];
      labelled.add(id);
      for (const label of types)
        draft.spans.push({ key: id, place, label, ranges, quote, details });
    } else if (choices) for (const choice of choices) labels.push(choice);
    else report.skip(place, 'it is not a choice, a span of text or a relation');
  }
  return { draft, labels };
}
