/** A relations model's scores in words and tables. */
import { count } from '../../count.ts';
import type { SpanScores } from '../../train/span-scores.ts';
import { figure, INTERVALS_NOTE } from '../blocks.ts';
import { DICTIONARY_NOTES, labelTable, scoreOf } from '../concepts/description.ts';
import type { Block } from '../description.ts';
import type { GraphScores, RelationScores } from './types.ts';

const WORDS = {
  events: {
    ...{ concept: 'trigger', link: 'argument', concepts: 'Triggers', links: 'End to end' },
    ...{ label: 'Role', rule: 'its trigger, its role, its span and its values' },
  },
  relations: {
    ...{ concept: 'span', link: 'relation', concepts: 'Spans', links: 'End to end' },
    ...{ label: 'Relation', rule: 'its label and both its spans' },
  },
  pairs: {
    ...{ concept: 'span', link: 'relation', concepts: 'Spans', links: 'Relations' },
    ...{ label: 'Relation', rule: undefined },
  },
};

export function scoresText(scores: RelationScores, noun: string): Block[] {
  const { kind, model, baseline, dictionary } = scores;
  const words = WORDS[kind];
  const found = ({ strict }: SpanScores, what: string): string =>
    `${strict.correct} of ${count(strict.support, what)}`;
  const columns = baseline ? [model, baseline] : [model];
  const rows = (part: keyof GraphScores): string[][] =>
    [
      ['strict', 'f1', 'strict F1'] as const,
      ['strict', 'precision', 'strict precision'] as const,
      ['strict', 'recall', 'strict recall'] as const,
      ...(kind === 'pairs' ? [] : [['overlap', 'f1', 'overlap F1'] as const]),
    ].map(([match, measure, title]) => [
      `${words[part]}, ${title}`,
      ...columns.flatMap(({ [part]: own }) => (own ? figure(scoreOf(own[match], measure)) : [])),
    ]);
  const rival = { whole: 'Dictionary', saved: 'Saved dictionary', none: 'Word counts' };
  const { concepts, links } = model;
  return [
    `In ${count(links.n, kind === 'pairs' ? noun.replace('note', 'pair') : noun)}, it found ${concepts ? `${found(concepts, words.concept)} and ` : ''}${found(links, words.link)} exactly.`,
    [
      ['', 'This model', ...(baseline ? [rival[dictionary ?? 'none']] : [])],
      ...(concepts ? rows('concepts') : []),
      ...rows('links'),
    ],
    ...(concepts ? [labelTable(concepts, kind === 'events' ? 'Event' : 'Span')] : []),
    labelTable(links, words.label),
    ...(words.rule ? [`End to end, each ${words.link} counts only with ${words.rule} right.`] : []),
    ...(dictionary ? [`${DICTIONARY_NOTES[dictionary]} It links the nearest.`] : []),
    INTERVALS_NOTE,
  ];
}
