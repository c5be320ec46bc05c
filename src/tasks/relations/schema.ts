/** What a model may find, as the training notes show it. It holds names, and no note text. */
import { z } from 'zod';
import type { Graph } from './types.ts';

export const SCHEMA_FILE = 'schema.json';

export const schemaFile = z.object({
  version: z.literal(1),
  /** In `pairs` the two spans are given, and only their link is to be found. */
  kind: z.enum(['events', 'relations', 'pairs']),
  /** Of spans, the triggers among them. */
  types: z.array(z.string()),
  /** The types that stand for events. Empty unless `kind` is `events`. */
  triggers: z.array(z.string()),
  /** Each label with each two types that it joined, the commonest first. */
  links: z.array(z.object({ label: z.string(), from: z.string(), to: z.string() })),
  /** One is `required` if nearly every span of its type has it. */
  attributes: z.array(
    z.object({
      type: z.string(),
      name: z.string(),
      values: z.array(z.union([z.string(), z.literal(true)])),
      required: z.boolean(),
    }),
  ),
});

export type Schema = z.output<typeof schemaFile>;

/** An attribute with more values is free text, which could quote a note. */
export const MOST_VALUES = 20;
const NEARLY_ALL = 0.9;

export function learnSchema(graphs: readonly Graph[], kind: Schema['kind']): Schema {
  const spans = graphs.flatMap((graph) => graph.spans);
  const types = [...new Set(spans.map(({ label }) => label))].sort();
  const triggers = new Set(spans.filter(({ trigger }) => trigger).map(({ label }) => label));
  const links = graphs.flatMap(({ spans: own, relations }) =>
    relations.map(({ from, to, label }) => ({ label, from: own[from].label, to: own[to].label })),
  );
  const attributes = types.flatMap((type) => {
    const own = spans.filter(({ label }) => label === type);
    const given = own.flatMap((span) => Object.entries(span.attributes ?? {}));
    return [...new Set(given.map(([name]) => name))].sort().map((name) => {
      const all = given.filter(([other]) => other === name).map(([, value]) => value);
      const required = all.length >= NEARLY_ALL * own.length;
      return { type, name, values: commonestFirst(all), required };
    });
  });
  return {
    version: 1,
    kind,
    types,
    triggers: kind === 'events' ? types.filter((type) => triggers.has(type)) : [],
    links: commonestFirst(links),
    attributes: attributes.filter(({ values }) => values.length <= MOST_VALUES),
  };
}

/** The labels of links, in alphabetical order. */
export function linkLabels({ links }: Schema): string[] {
  return [...new Set(links.map(({ label }) => label))].sort();
}

function commonestFirst<T>(items: readonly T[]): T[] {
  const tallies = new Map<string, { item: T; count: number }>();
  for (const item of items) {
    const key = JSON.stringify(item);
    tallies.set(key, { item, count: 1 + (tallies.get(key)?.count ?? 0) });
  }
  return [...tallies]
    .sort(([a, first], [b, second]) => second.count - first.count || (a < b ? -1 : 1))
    .map(([, { item }]) => item);
}
