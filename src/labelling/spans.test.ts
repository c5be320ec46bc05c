import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Annotations } from '../data/annotations/types.ts';
import { spanAround, withoutSpans, withSpan } from './spans.ts';

const NOTE = {
  spans: ['a', 'b', 'c', 'd'].map((label, i) => ({ start: 2 * i, end: 2 * i + 1, label })),
  events: [
    { trigger: 0, label: 'a', arguments: [{ span: 1, role: 'Amount' }] },
    { trigger: 2, label: 'c', arguments: [{ span: 0, event: 0, role: 'Cause' }] },
    { trigger: 3, label: 'd', arguments: [{ span: 2, event: 1, role: 'Cause' }] },
  ],
  relations: [
    { from: 1, to: 3, label: 'MODIFY' },
    { from: 2, to: 3, fromEvent: 1, toEvent: 2, label: 'BEFORE' },
  ],
  groups: [{ label: 'Same', members: [{ span: 1 }, { span: 3, event: 2 }] }],
} satisfies Annotations;

/** Every link, by the names of its ends rather than their indices. */
function links({ spans = [], events = [], relations = [], groups = [] }: Annotations): string[][] {
  const name = (span: number, event?: number) =>
    event === undefined ? [spans[span].label] : [spans[span].label, events[event].label];
  return [
    ...events.flatMap(({ trigger, label, arguments: all }) => [
      [label, ...name(trigger)],
      ...all.map(({ span, event }) => [label, ...name(span, event)]),
    ]),
    ...relations.map((each) => [
      ...name(each.from, each.fromEvent),
      ...name(each.to, each.toEvent),
    ]),
    ...groups.map(({ members }) => members.flatMap(({ span, event }) => name(span, event))),
  ];
}

test('removing spans drops their links, and leaves the others pointing where they did', () => {
  const property = fc.property(fc.subarray(['a', 'b', 'c', 'd']), (gone) => {
    const note = withoutSpans(NOTE, ({ label }) => gone.includes(label));
    expect(note.spans).toEqual(NOTE.spans.filter(({ label }) => !gone.includes(label)));
    expect(links(note)).toEqual(links(NOTE).filter((ends) => !ends.some((n) => gone.includes(n))));
  });
  fc.assert(property, { seed: 1 });
});

test('a new span moves no index, and a new type on the same range keeps its links', () => {
  const added = withSpan(NOTE, { start: 0, end: 3 }, 'wide');
  expect(links(added)).toEqual(links(NOTE));
  expect(spanAround(added.spans, { start: 0, end: 1 })?.label).toBe('a');
  expect(spanAround(added.spans, { start: 1, end: 2 })?.label).toBe('wide');

  const changed = withSpan(NOTE, { start: 0, end: 1 }, 'z');
  expect(links(changed)).toEqual(links(NOTE).map((ends) => ends.map((n) => n.replace('a', 'z'))));
});
