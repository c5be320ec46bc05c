/** Scores for what was found: its spans, and its links end to end. */
import type { Range } from '../../data/annotations/types.ts';
import { indexRanges, touch } from '../../text/ranges.ts';
import { scorePaired, scoreSpans, type MarkedNote, type Pairing } from '../../train/span-scores.ts';
import { linkLabels, type Schema } from './schema.ts';
import type { Graph, GraphScores } from './types.ts';

/** A link with its spans. `kind` is all that must be equal for it to be right in part. */
interface Fact {
  readonly label: string;
  readonly kind: string;
  readonly from: Range;
  readonly to: Range;
}

export function scoreGraphs(
  notes: readonly { truth: Graph; predicted: Graph; patient?: string }[],
  schema: Schema,
): GraphScores {
  const each = <Item>(of: (graph: Graph) => Item[]): MarkedNote<Item>[] =>
    notes.map(({ truth, predicted, patient }) => {
      return { truth: of(truth), predicted: of(predicted), patient };
    });
  const isEvents = schema.kind === 'events';
  const facts = each((graph) => factsOf(graph, isEvents));
  const links = scorePaired(facts, linkLabels(schema), pairFacts);
  if (schema.kind === 'pairs') return { links };
  // Events that were written as plain relations have only their types to tell the triggers by.
  const concepts = each(({ spans }) =>
    spans.filter(({ trigger, label }) => !isEvents || (trigger ?? schema.triggers.includes(label))),
  );
  return { concepts: scoreSpans(concepts, isEvents ? schema.triggers : schema.types), links };
}

function factsOf({ spans, relations }: Graph, withValues: boolean): Fact[] {
  return relations.map((link) => {
    const [from, to, label] = [spans[link.from], spans[link.to], link.label];
    const values = Object.entries((withValues && to.attributes) || {}).sort();
    return { label, from, to, kind: JSON.stringify([label, from.label, to.label, values]) };
  });
}

/** Puts each link in one pair at most, exact pairs first. */
function pairFacts(truth: readonly Fact[], predicted: readonly Fact[]): Pairing<Fact, Fact> {
  const left = new Set(predicted);
  const near = indexRanges(predicted, ({ from }) => from);
  const claim = (wanted: readonly Fact[], keyOf: (fact: Fact) => string): [Fact, Fact][] =>
    wanted.flatMap((fact): [Fact, Fact][] => {
      const partner = near(fact.from).find(
        (own) => left.has(own) && touch(own.to, fact.to) && keyOf(own) === keyOf(fact),
      );
      return partner && left.delete(partner) ? [[fact, partner]] : [];
    });
  const without = (all: readonly Fact[], pairs: readonly [Fact, Fact][]): Fact[] => {
    const met = new Set(pairs.map(([fact]) => fact));
    return all.filter((fact) => !met.has(fact));
  };
  const exact = claim(truth, ({ kind, from, to }) =>
    [kind, from.start, from.end, to.start, to.end].join(),
  );
  const unmet = without(truth, exact);
  const overlapping = claim(unmet, ({ kind }) => kind);
  return { exact, overlapping, missed: without(unmet, overlapping), spurious: [...left] };
}
