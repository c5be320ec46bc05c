/** An answer that the user has corrected under Label. */
import type { Document } from '../../../data/document.ts';
import { graphOf } from '../../../tasks/relations/graph.ts';
import { predictionOf } from '../../../tasks/relations/prediction.ts';
import { learnSchema } from '../../../tasks/relations/schema.ts';
import type { RelationPrediction } from '../../../tasks/relations/types.ts';

/** The note's marks in place of the model's, each with a score of 1. */
export function corrected(
  { id, columns, isPair }: RelationPrediction,
  note: Document,
): RelationPrediction {
  const graph = graphOf(note);
  const sure = <Item>(item: Item): Item & { score: number } => ({ ...item, score: 1 });
  const found = { spans: graph.spans.map(sure), relations: graph.relations.map(sure) };
  const schema = learnSchema([graph], columns ? 'events' : isPair ? 'pairs' : 'relations');
  const own = predictionOf({ id, text: note.text }, found, schema);
  return {
    ...own,
    ...(columns && { columns: [...new Set([...columns, ...(own.columns ?? [])])] }),
  };
}
