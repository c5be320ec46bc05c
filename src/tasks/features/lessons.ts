/**
 * What labelled reports teach a classifier. A registry's class belongs to the whole report, and
 * often came from another one, so it is only evidence of what each wording means.
 */
import { argmax, softmax } from '../../train/logistic-math.ts';
import type { Answer } from './answers.ts';
import { statedValue } from './decide.ts';
import { plain, type Example } from './examples.ts';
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
const OPEN_MIND = { known: 0.002, unknown: 0.03 };
/** A wording becomes an example once one meaning is this likely. */
const CONVINCED = 0.9;

/**
 * Weighs each meaning of each wording by Bayes' rule. A wording that states no result goes with each
 * label as often as any report does, so "pending" in mostly positive reports stays no result.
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
  const evidence = new Map<string, { logs: number[]; isKnown: boolean }>();
  for (const { answers, label } of cases) {
    for (const [text, isKnown] of wordingsIn(answers)) {
      const isExplained = answers.some(
        ({ stated, isKnown }) =>
          isKnown &&
          !('phrase' in stated && plain(stated.phrase) === text) &&
          statedValue(feature, stated) === feature.classes.at(label)?.name,
      );
      const likelihood = (meaning: number): number => {
        if (meaning !== none && (label === none || meaning > label))
          return CONTRADICTED * shares[label];
        if (isExplained || meaning === label)
          return meaning === none && !isExplained ? shares[label] : 1;
        return meaning === none ? shares[label] : OUTRANKED * shares[label];
      };
      const logs = evidence.get(text)?.logs ?? shares.map(() => 0);
      evidence.set(text, { logs: logs.map((sum, i) => sum + Math.log(likelihood(i))), isKnown });
    }
  }
  const priors = await believe([...evidence.keys()]);
  return [...evidence].flatMap(([text, { logs, isKnown }], i) => {
    const least = OPEN_MIND[isKnown ? 'known' : 'unknown'];
    const belief = softmax(logs.map((log, meaning) => log + Math.log(priors[i][meaning] + least)));
    const label = argmax(belief);
    return belief[label] >= CONVINCED ? { text, label } : [];
  });
}

/** Each once, and whether the pack has it. A denied one means something else, so it is left out. */
function wordingsIn(answers: readonly Answer[]): Map<string, boolean> {
  return new Map(
    answers.flatMap(({ stated, isKnown }) =>
      'phrase' in stated && !stated.denied ? [[plain(stated.phrase), isKnown] as const] : [],
    ),
  );
}
