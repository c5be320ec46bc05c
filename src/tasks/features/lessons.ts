/**
 * What labelled reports teach a classifier. A registry's class belongs to the whole report, and
 * often came from another one, so it is only evidence of what each wording means.
 */
import { argmax, softmax } from '../../train/logistic-math.ts';
import type { Answer } from './answers.ts';
import type { Example } from './examples.ts';
import type { Feature } from './pack.ts';

export interface Case {
  readonly answers: readonly Answer[];
  /** The index of its class, or the number of classes if it has no result. */
  readonly label: number;
}

/** How often a report's label is milder than a result that it states. */
const CONTRADICTED = 0.04;
/** How often a report that states one result is labelled with a more severe one. */
const OUTRANKED = 0.08;
/** The least belief in any meaning of a wording, whatever the classifier thought. */
const OPEN_MIND = 0.03;
/** A wording becomes an example once one meaning is this likely. */
const CONVINCED = 0.9;

/**
 * Weighs each meaning of each unknown wording by Bayes' rule. One that states no result goes with
 * each label as often as any report does, so "was done" in mostly positive reports stays no result.
 * The pack's own phrases are never relearned: a registry may record another test than the report's.
 * @param believe The classifier's scores before it saw any report
 */
export async function lessonsFrom(
  feature: Feature,
  cases: readonly Case[],
  believe: (texts: readonly string[]) => Promise<ArrayLike<number>[]>,
): Promise<Example[]> {
  const none = feature.classes.length;
  const share = (label: number): number =>
    (cases.filter((each) => each.label === label).length + 1) / (cases.length + 2);
  const shares = Array.from({ length: none + 1 }, (_, label) => share(label));
  const likelihood = (label: number, meaning: number): number => {
    if (meaning === none) return shares[label];
    if (meaning === label) return 1;
    return (label === none || meaning > label ? CONTRADICTED : OUTRANKED) * shares[label];
  };
  const evidence = new Map<string, number[]>();
  for (const { answers, label } of cases) {
    for (const text of unknownWordings(answers)) {
      const logs = evidence.get(text) ?? shares.map(() => 0);
      evidence.set(
        text,
        logs.map((sum, meaning) => sum + Math.log(likelihood(label, meaning))),
      );
    }
  }
  const priors = await believe([...evidence.keys()]);
  return [...evidence].flatMap(([text, logs], i) => {
    const belief = softmax(
      logs.map((log, meaning) => log + Math.log(priors[i][meaning] + OPEN_MIND)),
    );
    const label = argmax(belief);
    return belief[label] >= CONVINCED ? { text, label } : [];
  });
}

/** A denied one means something else, so it is left out. */
function unknownWordings(answers: readonly Answer[]): Set<string> {
  return new Set(
    answers.flatMap(({ stated, isKnown }) =>
      !isKnown && 'phrase' in stated && !stated.denied ? stated.phrase : [],
    ),
  );
}
