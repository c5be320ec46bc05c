/** A prediction as a table: a row for each event or, where there are none, for each link. */
import type { Row } from '../description.ts';
import type { Schema } from './schema.ts';
import type { RelationPrediction } from './types.ts';

type Quoted = RelationPrediction['spans'][number];

const EVENT = ['event', 'start', 'end', 'text', 'score'];
const END = ['text', 'type', 'start', 'end', 'attributes'];

/** Each role, with `role.attribute` for its values, and `event.attribute` for a trigger's own. */
export function columnsOf({ triggers, links, attributes }: Schema): string[] {
  const named = (stem: string, types: readonly string[]): string[] =>
    attributes.filter(({ type }) => types.includes(type)).map(({ name }) => `${stem}.${name}`);
  const roles = links
    .filter(({ from }) => triggers.includes(from))
    .flatMap(({ label, to }) => [roleColumn(label), ...named(label, [to])]);
  return [...new Set([...named('event', triggers), ...roles])];
}

/** A note in which nothing was found keeps a row, to show that it was read. */
export function rowsOf(prediction: RelationPrediction): Row[] {
  const { id, columns } = prediction;
  const ends = ['from', 'to'].flatMap((end) => END.map((key) => `${end}.${key}`));
  const keys = columns ? [...EVENT, ...columns] : ['relation', 'score', ...ends];
  const empty = { id, ...Object.fromEntries(keys.map((key) => [key, undefined])) };
  const rows = columns ? eventRows(prediction) : linkRows(prediction);
  return rows.length > 0 ? rows.map((row) => ({ ...empty, ...row })) : [empty];
}

function eventRows({ spans, relations }: RelationPrediction): Row[] {
  const cells = spans.map(() => new Map<string, (string | true)[]>());
  const add = (at: number, key: string, value: string | true): void =>
    void cells[at].set(key, [...(cells[at].get(key) ?? []), value]);
  const addValues = (at: number, stem: string, { attributes = {} }: Quoted): void => {
    for (const [name, value] of Object.entries(attributes)) add(at, `${stem}.${name}`, value);
  };
  for (const { from, to, label } of relations) {
    add(from, roleColumn(label), spans[to].text);
    addValues(from, label, spans[to]);
  }
  return spans.flatMap((span, at) => {
    const { trigger, label, start, end, text, score } = span;
    if (!trigger) return [];
    addValues(at, 'event', span);
    const own = Array.from(cells[at], ([key, values]) => [key, values.join('; ')] as const);
    return [{ event: label, start, end, text, score, ...Object.fromEntries(own) }];
  });
}

/** An unrelated pair keeps its mentions, which tells it from a row that lost one and was not read. */
function linkRows({ spans, relations, isPair }: RelationPrediction): Row[] {
  const cells = (stem: string, { text, label, start, end, attributes = {} }: Quoted): Row => {
    const values = Object.entries(attributes).map(([name, value]) => `${name}=${value}`);
    const own = [text, label, start, end, values.join('; ')];
    return Object.fromEntries(END.map((key, i) => [`${stem}.${key}`, own[i]]));
  };
  if (isPair && spans.length === 2 && relations.length === 0) {
    return [{ ...cells('from', spans[0]), ...cells('to', spans[1]) }];
  }
  return relations.map(({ from, to, label, score }) => {
    return { relation: label, score, ...cells('from', spans[from]), ...cells('to', spans[to]) };
  });
}

/** A role may have the name of one of the first columns. */
function roleColumn(role: string): string {
  return ['id', ...EVENT].includes(role) ? `${role}.text` : role;
}
