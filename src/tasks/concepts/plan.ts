/** Which notes a run learns from, and what it has to change in their spans. */
import { count } from '../../count.ts';
import type { Span } from '../../data/annotations/types.ts';
import type { Document } from '../../data/document.ts';
import { listNames } from '../../data/words.ts';
import { NotesError, UserError } from '../../errors.ts';
import { splitAtRandom } from '../../train/splits-random.ts';
import { ownerOf } from '../classify/baseline-terms.ts';
import type { Plan } from '../task.ts';
import type { ConceptOptions } from './options.ts';
import { isChecked, isWeak, renamed, withoutOverlaps } from './spans.ts';
import { splitWords, wordsIn } from './words.ts';

const MOST_LABELS = 200;
const FEW_SPANS = 10;

/** The spans of `train` are renamed, on whole words and free of overlaps. Those of `test` are as given. */
export function planConcepts(documents: readonly Document[], options: ConceptOptions): Plan {
  if (documents.length === 0 && options.shots !== 0) {
    throw new UserError('There are no notes to learn from; give a file of annotated notes.');
  }
  const split = splitAtRandom(documents, options, isChecked);
  if (options.shots === 0) {
    if (options.method !== 'baseline') return { ...split, labels: [] };
    throw new UserError('A dictionary needs notes to learn from; give at least 1 shot.');
  }
  const { test } = split;
  const tested = new Set(test.flatMap((document) => [ownerOf(document), document.text]));
  const weak = documents.filter(
    (document) => isWeak(document) && !tested.has(ownerOf(document)) && !tested.has(document.text),
  );
  // The last step is nearly always the best, so notes do more good in training than in validation.
  const given = [...split.train, ...split.validation, ...weak];
  const changes = { overlapping: 0, discontinuous: 0, widened: 0 };
  const train = given.map((document) => ({
    ...document,
    spans: teachable(document.text, renamed(document.spans ?? [], options), changes),
  }));

  const totals = new Map<string, number>();
  for (const { spans } of train) {
    for (const { label } of spans) totals.set(label, (totals.get(label) ?? 0) + 1);
  }
  const labels = [...totals.keys()].sort();
  checkNames(documents, options);
  checkLabels(labels, documents);

  const unmarked = documents.filter(({ spans }) => !spans).length;
  const empty = train.filter((document) => isChecked(document) && !document.spans.length).length;
  const rare = labels.filter((label) => (totals.get(label) ?? 0) < FEW_SPANS);
  const warnings = [
    unmarked > 0 && `Left out ${count(unmarked, 'note')} that nobody has annotated.`,
    empty > train.length / 2 &&
      `${empty} of the ${train.length} training notes have no spans, and teach the model to find nothing; remove any that are not annotated yet.`,
    weak.length > 0 &&
      `Also learned from ${count(weak.length, 'note')} marked by a lexicon, and scored on none of them.`,
    changes.overlapping > 0 &&
      `The model gives no overlapping spans, so it did not learn ${count(changes.overlapping, 'span')} overlapping a longer one. Scores count every span.`,
    changes.discontinuous > 0 &&
      `Learned ${count(changes.discontinuous, 'discontinuous span')} from first word to last, gaps included.`,
    changes.widened > 0 && `Moved the ends of ${count(changes.widened, 'span')} to whole words.`,
    rare.length > 0 &&
      `There are fewer than ${FEW_SPANS} spans of ${listNames(rare)}, so few will be found; mark more, or merge types with a label map.`,
    (options.lexicon ?? options.cues) &&
      'A saved model keeps no lexicon and no cues; give them when you predict.',
  ].filter((warning) => typeof warning === 'string');
  return { train, validation: [], test, labels, warnings: [...split.warnings, ...warnings] };
}

/** A tag sequence gives each word one span at most. Continuous spans go first, then long ones. */
function teachable(
  text: string,
  spans: readonly Span[],
  changes: Record<'overlapping' | 'discontinuous' | 'widened', number>,
): Span[] {
  const words = splitWords(text);
  const whole = new Map<string, Span & { isSplit: boolean; isMoved: boolean }>();
  for (const span of spans) {
    const inside = wordsIn(words, span);
    if (inside.start >= inside.end) continue;
    const [start, end, label] = [
      words.starts[inside.start],
      words.ends[inside.end - 1],
      span.label,
    ];
    const isSplit = (span.fragments?.length ?? 0) > 1;
    const isMoved = start !== span.start || end !== span.end;
    whole.set(`${start} ${end} ${label}`, { start, end, label, isSplit, isMoved });
  }
  const kept = withoutOverlaps(
    [...whole.values()].sort(
      (a, b) => Number(a.isSplit) - Number(b.isSplit) || b.end - b.start - (a.end - a.start),
    ),
  );
  changes.overlapping += whole.size - kept.length;
  changes.discontinuous += kept.filter(({ isSplit }) => isSplit).length;
  changes.widened += kept.filter(({ isMoved }) => isMoved).length;
  return kept.map(({ start, end, label }) => ({ start, end, label }));
}

/** A misspelt type would otherwise be dropped in silence. */
function checkNames(documents: readonly Document[], { labelMap, labels }: ConceptOptions): void {
  const spans = documents.flatMap((document) => document.spans ?? []);
  if (spans.length === 0) return;
  const requireAll = (wanted: readonly string[], among: readonly Span[]): void => {
    const types = [...new Set(among.map(({ label }) => label))];
    const absent = wanted.filter((name) => !types.includes(name));
    if (absent.length === 0 || types.length === 0) return;
    throw new NotesError(
      (inFile) =>
        `No span${inFile} has the type ${listNames(absent)}; choose among ${listNames(types.sort())}.`,
    );
  };
  requireAll(Object.keys(labelMap ?? {}), spans);
  requireAll(labels ?? [], renamed(spans, { labelMap }));
}

function checkLabels(labels: readonly string[], documents: readonly Document[]): void {
  if (labels.length > MOST_LABELS) {
    throw new UserError(
      `The spans have ${labels.length} types, over the limit of ${MOST_LABELS}; merge or drop some with a label map.`,
    );
  }
  if (labels.length > 0) return;
  throw new NotesError((inFile) =>
    documents.some(({ spans }) => spans?.length)
      ? `None of the training notes${inFile} has a span to learn from; train on more notes, or keep more types.`
      : `None of the notes${inFile} has a marked span; use annotated notes, such as brat, CoNLL, PubTator or JSON Lines with "spans".`,
  );
}
