/** How far a corpus agrees with itself: the labels of one sentence, in different notes. */
import type { Document } from '../../src/data/document.ts';
import { groupBy } from '../../src/group-by.ts';
import { graphOf } from '../../src/tasks/relations/graph.ts';
import { learnSchema } from '../../src/tasks/relations/schema.ts';
import { scoreGraphs } from '../../src/tasks/relations/scores.ts';
import type { Graph, GraphScores } from '../../src/tasks/relations/types.ts';

/** Without its heading, and without a subject that is only the patient. */
const SENTENCE = /\s*(?:(?:he|she|the patient) )?([^.:\s][^.:\n]*\.?)/dgi;

/** Scores each labelled sentence that recurs against its next occurrence. The text must be in the BMP. */
export function selfAgreement(documents: readonly Document[]): GraphScores {
  const sentences = documents.flatMap((document) => {
    const { spans, relations } = graphOf(document);
    return Array.from(document.text.matchAll(SENTENCE), (match) => {
      const [first, last] = match.indices?.[1] ?? [0, 0];
      const isOwn = spans.map(({ trigger, start }) => trigger && start >= first && start < last);
      const graph: Graph = {
        spans: spans.map((span, i) => ({
          ...{ start: span.start - first, end: span.end - first, attributes: span.attributes },
          // Only the sentence's own triggers count as such.
          label: span.trigger && !isOwn[i] ? '' : span.label,
        })),
        relations: relations.filter(({ from }) => isOwn[from]),
      };
      return { text: match[1].toLowerCase(), graph, isLabelled: isOwn.includes(true) };
    });
  });
  const pairs = [...groupBy(sentences, ({ text }) => text).values()]
    .filter((same) => same.length > 1 && same.some(({ isLabelled }) => isLabelled))
    .flatMap((same) =>
      same.map(({ text, graph }, i) => {
        return { truth: graph, predicted: same[(i + 1) % same.length].graph, patient: text };
      }),
    );
  return scoreGraphs(pairs, learnSchema(documents.map(graphOf), 'events'));
}
