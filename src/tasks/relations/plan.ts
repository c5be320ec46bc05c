/** Which notes a run learns from, and what they have to teach. Safe to import without TensorFlow.js. */
import { count } from '../../count.ts';
import type { Document } from '../../data/document.ts';
import { listNames } from '../../data/words.ts';
import { NotesError, UserError } from '../../errors.ts';
import { splitAtRandom } from '../../train/splits-random.ts';
import { MIN_PATIENTS } from '../classify/baseline-terms.ts';
import { isChecked } from '../concepts/spans.ts';
import type { RelationPlan } from './form.ts';
import { graphOf, hasArguments } from './graph.ts';
import type { RelationOptions } from './options.ts';
import { arePairs } from './pairs/marked.ts';
import { planPairs } from './pairs/plan.ts';
import { withoutPrivateValues } from './private-values.ts';
import { learnSchema, linkLabels, MOST_VALUES, type Schema } from './schema.ts';
import type { Graph } from './types.ts';

const MOST_NAMES = 100;
const FEW = 10;

export function planRelations(
  documents: readonly Document[],
  options: RelationOptions,
): RelationPlan {
  if (arePairs(documents)) return planPairs(documents, options);
  if (options.unrelatedLabel ?? options.mentions) {
    throw new NotesError(
      (inFile) =>
        `The notes${inFile} are not marked pairs; leave out the unrelated-label and mentions options.`,
    );
  }
  const { test, ...split } = splitAtRandom(documents, options, isChecked);
  // The last step is nearly always the best, so notes do more good in training than in validation.
  const marked = [...split.train, ...split.validation];
  const kind = marked.some(hasArguments) ? 'events' : 'relations';
  const attributes = learnSchema(marked.map(graphOf), kind).attributes.map(({ name }) => name);
  const { documents: train, thinned } = withoutPrivateValues(marked, attributes);
  const graphs = train.map(graphOf);
  const schema = learnSchema(graphs, kind);
  const labels = linkLabels(schema);
  if (labels.length === 0) throw nothingToLearn(documents);
  for (const [names, what] of [
    [schema.types, 'types of span'],
    [labels, 'kinds of link'],
  ] as const) {
    if (names.length <= MOST_NAMES) continue;
    throw new UserError(
      `The notes have ${names.length} ${what}, over the limit of ${MOST_NAMES}; merge or drop some.`,
    );
  }
  const warnings = [...split.warnings, ...warningsOf(documents, train, graphs, schema)];
  if (thinned.length > 0) {
    warnings.push(
      `Did not learn some values of ${listNames(thinned)} that fewer than ${MIN_PATIENTS} patients have, because they could identify someone.`,
    );
  }
  return { train, validation: [], test, labels, schema, warnings };
}

function nothingToLearn(documents: readonly Document[]): NotesError {
  return new NotesError((inFile) => {
    if (documents.some((document) => graphOf(document).relations.length > 0)) {
      return `None of the training notes${inFile} has a link to learn from; train on more notes.`;
    }
    return documents.some(({ codeRelations }) => codeRelations?.length)
      ? `The relations${inFile} hold between codes for a whole document, and this task learns links between spans; mark those, or use "train concepts" for the spans alone.`
      : `None of the notes${inFile} has a relation, or an event with an argument; use annotated notes, such as brat or JSON Lines with "relations".`;
  });
}

function warningsOf(
  documents: readonly Document[],
  train: readonly Document[],
  graphs: readonly Graph[],
  { triggers, attributes }: Schema,
): string[] {
  const total = (of: (document: Document) => readonly unknown[] | undefined): number =>
    train.reduce((sum, document) => sum + (of(document)?.length ?? 0), 0);
  const unchecked = documents.filter((document) => !isChecked(document)).length;
  const groups = total((document) => document.groups);
  const ofCodes = total((document) => document.codeRelations);
  const split = total(({ spans }) => spans?.filter(({ fragments = [] }) => fragments.length > 1));
  const spans = graphs.flatMap((graph) => graph.spans);
  const rare = triggers.filter((type) => spans.filter(({ label }) => label === type).length < FEW);
  const free = spans.flatMap((span) =>
    Object.keys(span.attributes ?? {}).filter(
      (own) => !attributes.some(({ type, name }) => type === span.label && name === own),
    ),
  );
  return [
    unchecked > 0 && `Left out ${count(unchecked, 'note')} that nobody has annotated.`,
    groups > 0 && `Neither learned nor scored ${count(groups, 'group')} (brat's "*" lines).`,
    ofCodes > 0 && `Neither learned nor scored ${count(ofCodes, 'relation')} between codes.`,
    split > 0 &&
      `Took ${count(split, 'discontinuous span')} from first word to last, gaps included.`,
    free.length > 0 &&
      `Did not learn ${listNames([...new Set(free)])}, because an attribute may have at most ${MOST_VALUES} values.`,
    rare.length > 0 &&
      `There are fewer than ${FEW} events of ${listNames(rare)}, so few will be found; mark more.`,
  ].filter((warning) => typeof warning === 'string');
}
