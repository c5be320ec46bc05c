/**
 * A token-classification checkpoint as it is, read as the Transformers pipeline reads it with the
 * aggregation strategy "first": a word has the tag of its first token.
 */
import { UserError } from '../../errors.ts';
import type { Checkpoint } from '../../model/checkpoint.ts';
import { encode } from '../../model/encoder.ts';
import { hasTaskHead, loadTaskHead } from '../../model/heads/task.ts';
import { indices } from '../../model/input.ts';
import { embed } from '../../tensor/ops/embed.ts';
import { argmax } from '../../train/logistic-math.ts';
import type { ConceptOptions } from './options.ts';
import { idsOf } from './passages.ts';
import { rowsOf, wordRows, type Reader } from './reading.ts';
import { renamed } from './spans.ts';
import type { ScoredSpan } from './types.ts';

/** In any of IO, IOB, BIOES and BILOU. */
interface Tag {
  /** Empty for a word outside every span. */
  readonly label: string;
  readonly opens: boolean;
  readonly closes: boolean;
}

export interface Pretrained {
  readonly reader: Reader;
  readonly labels: readonly string[];
  dispose(): void;
}

export async function openPretrained(
  checkpoint: Checkpoint,
  options: ConceptOptions,
): Promise<Pretrained> {
  if (!hasTaskHead(checkpoint, 'token')) {
    throw new UserError(
      `${checkpoint.source.name} has not been trained to find spans, so it cannot run with 0 shots; train it on annotated notes, or choose a token-classification model.`,
    );
  }
  const head = await loadTaskHead(checkpoint, 'token');
  const tags = head.labels.map(parseTag);
  const encoder = { checkpoint, globalTokens: 0 };
  const reader: Reader = {
    encoder,
    window: Infinity,
    logits(passages) {
      const lengths = passages.map((passage) => rowsOf(encoder, passage));
      const logits = head.logits(encode(encoder, passages.map(idsOf)), lengths);
      return embed(logits, indices(Int32Array.from(wordRows(encoder, passages), ([row]) => row)));
    },
    decode: (rows) => groupWords(rows, tags),
    settle: (_, spans) =>
      renamed(spans, options).filter(({ score }) => score >= (options.threshold ?? 0)),
  };
  const named = renamed(
    tags.map(({ label }) => ({ start: 0, end: 0, label })),
    options,
  );
  const labels = [...new Set(named.map(({ label }) => label))];
  return { reader, labels, dispose: () => head.dispose() };
}

function parseTag(name: string): Tag {
  const [, place = 'I', label = name] = /^([BIESLU])-(.+)$/s.exec(name) ?? [];
  return {
    label: name === 'O' ? '' : label,
    opens: 'BSU'.includes(place),
    closes: 'ESLU'.includes(place),
  };
}

/** A span's score is the mean of its words'. */
function groupWords(rows: readonly ArrayLike<number>[], tags: readonly Tag[]): ScoredSpan[] {
  const groups: { start: number; end: number; label: string; sum: number }[] = [];
  let before: Tag | undefined;
  rows.forEach((row, word) => {
    const best = argmax(row);
    const tag = tags[best];
    if (tag.opens || before?.closes || before?.label !== tag.label) {
      groups.push({ start: word, end: word, label: tag.label, sum: 0 });
    }
    const group = groups[groups.length - 1];
    group.end++;
    group.sum += row[best];
    before = tag;
  });
  return groups
    .filter(({ label }) => label)
    .map(({ sum, ...span }) => ({ ...span, score: sum / (span.end - span.start) }));
}
