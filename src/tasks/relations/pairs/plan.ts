/** Which pairs a run learns from. Safe to import without TensorFlow.js. */
import { count } from '../../../count.ts';
import type { Document } from '../../../data/document.ts';
import { listNames } from '../../../data/words.ts';
import { NotesError, UserError } from '../../../errors.ts';
import { groupBy } from '../../../group-by.ts';
import { splitAtRandom } from '../../../train/splits-random.ts';
import { refuseStrayText } from '../../classify/labelled-plan.ts';
import type { RelationPlan } from '../form.ts';
import type { RelationOptions } from '../options.ts';
import { learnSchema, linkLabels } from '../schema.ts';
import { isLabelledPair, meansUnrelated, truthOf, withSource } from './marked.ts';

const MOST_LABELS = 200;
const FEW_PAIRS = 10;
/** With fewer pairs, a validation share would be too small to weigh the two models by. */
const VALIDATION = { share: 0.1, leastPairs: 1000 };

export function planPairs(documents: readonly Document[], options: RelationOptions): RelationPlan {
  if (options.passes !== 'one') {
    throw new UserError('A marked pair is read once; leave out the passes option.');
  }
  const pairs = documents.filter(isLabelledPair).map(withSource);
  const split = splitAtRandom(pairs, options, isLabelledPair);
  const learned = [...split.train, ...split.validation];
  const validates = options.method !== 'baseline' && learned.length >= VALIDATION.leastPairs;
  const inner = { seed: options.seed, holdout: validates ? VALIDATION.share : 0 };
  const validation = splitAtRandom(learned, inner, isLabelledPair).test;
  const held = new Set(validation);

  const schema = learnSchema(
    learned.map((pair) => truthOf(pair, options)),
    'pairs',
  );
  const labels = linkLabels(schema);
  const byLabel = groupBy(pairs, ({ label }) => label);
  const unrelated = [...byLabel.keys()].filter((label) => meansUnrelated(label, options));
  checkLabels(labels, [...byLabel.keys()], options);
  refuseStrayText(pairs);
  const rare = labels.filter((label) => (byLabel.get(label)?.length ?? 0) < FEW_PAIRS);
  const warnings = [
    pairs.length < documents.length &&
      `Left out ${count(documents.length - pairs.length, 'row')} without a label or two marked mentions.`,
    unrelated.length === 0
      ? 'No label seems to mean "no relation", so every pair will be given a relation; if one does, name it with the unrelated-label option.'
      : options.unrelatedLabel === undefined &&
        `Took ${listNames(unrelated)} to mean no relation. The scores are over the other labels.`,
    rare.length > 0 &&
      `There are fewer than ${FEW_PAIRS} pairs of ${listNames(rare)}, so few will be found; label more.`,
  ].filter((warning) => typeof warning === 'string');
  return {
    train: learned.filter((pair) => !held.has(pair)),
    validation,
    test: split.test,
    labels,
    schema,
    warnings: [...split.warnings, ...warnings],
  };
}

function checkLabels(
  relations: readonly string[],
  all: readonly string[],
  options: RelationOptions,
): void {
  const refuse = (word: (inFile: string) => string): never => {
    throw new NotesError(word);
  };
  if (all.length > MOST_LABELS) {
    refuse(
      (inFile) =>
        `The pairs${inFile} have ${all.length} labels, over the limit of ${MOST_LABELS}; check which column holds the label.`,
    );
  }
  if (
    options.unrelatedLabel !== undefined &&
    !all.some((label) => meansUnrelated(label, options))
  ) {
    refuse(
      (inFile) =>
        `No pair${inFile} is labelled "${options.unrelatedLabel}"; choose the label for no relation among ${listNames(all.toSorted())}.`,
    );
  }
  if (relations.length === 0) {
    refuse((inFile) => `None of the training pairs${inFile} is related; label some that are.`);
  }
}
