/** Reads doccano's exports of classes, of spans as triples, and of entities with relations. */
import { z } from 'zod';
import type { Document } from '../document.ts';
import type { DataFile } from '../table.ts';
import { assemble, emptyDraft, hasText } from './draft.ts';
import { patientOf } from './exports.ts';
import type { Context, Format } from './format.ts';
import { isJson, readRecords } from './json.ts';
import { check, checkEach, name, offset, optional } from './shapes.ts';

const SIGNS = [
  /"(labels?|entities)"\s*:\s*\[\s*\[\s*\d+\s*,\s*\d+\s*,\s*"/,
  /\[\s*\{[^{}]{0,500}"start_offset"\s*:/,
  /"(Comments|entities)"\s*:\s*\[\s*\]/,
];

export const DOCCANO: Format = {
  format: 'doccano',
  recognises: (head) =>
    isJson(head) && /"(text|data)"\s*:\s*"/.test(head) && SIGNS.some((sign) => sign.test(head)),
  read,
};

const EXAMPLE = z.object({ id: optional(name), text: z.string() });
const ENTITY = z.object({
  id: optional(name),
  start_offset: offset,
  end_offset: offset,
  label: name,
});
const MARK = z.union([
  name,
  ENTITY,
  z.tuple([offset, offset, name], z.unknown()).transform(([start_offset, end_offset, label]) => ({
    id: undefined,
    start_offset,
    end_offset,
    label,
  })),
]);
const RELATION = z.object({ from_id: name, to_id: name, type: name });

/** The fields under which one version or kind of project lists its classes or spans. */
const LISTS = ['label', 'labels', 'cats', 'entities', 'annotations'];

async function* read(file: DataFile, context: Context): AsyncGenerator<Document> {
  const { report, head, nextId } = context;
  const hasSpans = SIGNS.slice(0, 2).some((sign) => sign.test(head));
  for await (const { record, place } of readRecords(file, context)) {
    const position = nextId();
    const example = check(
      EXAMPLE,
      { id: record.id, text: record.text ?? record.data },
      place,
      report,
    );
    if (!example || !hasText(example.text, place, report)) continue;
    const { id = position, text } = example;

    const draft = emptyDraft();
    const labels: string[] = [];
    const marks = LISTS.flatMap((field) => record[field] ?? []).filter((mark) => mark !== '');
    for (const { item, place: here } of checkEach(MARK, marks, `${place}, label`, report)) {
      if (typeof item === 'string') labels.push(item);
      else {
        const ranges = [{ start: item.start_offset, end: item.end_offset }];
        draft.spans.push({ key: item.id, place: here, label: item.label, ranges });
      }
    }
    draft.relations = checkEach(RELATION, record.relations, `${place}, relation`, report).map(
      ({ item, place }) => ({ place, label: item.type, from: item.from_id, to: item.to_id }),
    );
    const annotations = assemble({ text, place, fromBrowser: true }, draft, report);
    yield {
      id,
      text,
      // doccano exports an example that nobody has looked at with an empty list.
      ...(labels.length > 0 && { labels }),
      ...patientOf({ ...record, ...(record.meta as object) }),
      ...((hasSpans || draft.spans.length > 0) && annotations),
    };
  }
}
