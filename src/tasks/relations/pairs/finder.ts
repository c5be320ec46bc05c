/** Answers for marked pairs. */
import * as tf from '@tensorflow/tfjs';
import type { Document } from '../../../data/document.ts';
import { NotesError } from '../../../errors.ts';
import { toUnitLength } from '../../../model/embeddings.ts';
import { forEachText } from '../../classify/baseline-terms.ts';
import { characters, type Job } from '../../job.ts';
import type { Find, Finder } from '../form.ts';
import type { RelationOptions } from '../options.ts';
import { linkLabels, type Schema } from '../schema.ts';
import { lexicalLogits } from './lexical.ts';
import { isLabelledPair, isPair, truthOf, withSource, type Pair } from './marked.ts';
import { markUp } from './markup.ts';
import { readScenes, type Network } from './network.ts';
import { saveParts, type Parts } from './parts.ts';
import { sceneMaker, type Scene } from './scene.ts';
import { decide, type Opinions, type Verdict } from './verdict.ts';

export function pairFinder(parts: Parts, schema: Schema, options: RelationOptions): Finder {
  const { lexical, network, verdicts } = parts;
  const labels = linkLabels(schema);

  async function opinionsOn(
    pairs: readonly Pair[],
    reader: Network | undefined,
    job?: Job,
  ): Promise<Opinions[]> {
    const sceneOf = sceneMaker(lexical.spotter);
    const scenes: Scene[] = [];
    await forEachText(
      pairs,
      async () => job?.advance(),
      (pair) => scenes.push(sceneOf(pair)),
    );
    const opinions = scenes.map((scene) => [lexicalLogits(lexical, scene)]);
    if (!reader) return opinions;
    const work = characters(pairs);
    const marked = scenes.map((scene) => markUp(scene, reader.markup));
    const read = await readScenes(reader, marked, async (share) => job?.advance(share * work));
    return opinions.map((own, i) => [...own, read[i]]);
  }

  const findBy =
    (learned: Verdict, reader?: Network): Find =>
    async (documents, job) => {
      const verdict = { ...learned, threshold: options.threshold ?? learned.threshold };
      documents.forEach(checkMarked);
      const pairs = documents.filter(isPair);
      const opinions = await opinionsOn(pairs, reader, job);
      const answers = new Map<Document, { label: number; score: number }>(
        pairs.map((pair, i) => [pair, decide(verdict, opinions[i])]),
      );
      return documents.map((document) => {
        const { label = 0, score = 0 } = answers.get(document) ?? {};
        return {
          spans: (document.spans ?? []).map(({ start, end, label: type }) => {
            return { start, end, label: type, score: 1 };
          }),
          relations: label > 0 ? [{ from: 0, to: 1, label: labels[label - 1], score }] : [],
        };
      });
    };

  return {
    find: findBy(verdicts.model, network),
    baseline: network && findBy(verdicts.baseline),
    cases(documents) {
      const pairs = documents.filter(isLabelledPair);
      if (pairs.length === 0) {
        throw new NotesError(
          (inFile) =>
            `None of the notes${inFile} is a marked pair with a label, so there is nothing to score.`,
        );
      }
      return pairs.map((pair) => ({ document: withSource(pair), truth: truthOf(pair, options) }));
    },
    async signature(text) {
      const at = (start: number): Pair['spans'][0] => {
        return { start, end: start + 1, label: schema.types[0] };
      };
      const pair: Pair = { id: '', text, spans: [at(0), at(text.indexOf(','))] };
      const [opinions] = await opinionsOn([pair], network);
      // The constant steadies the direction of logits that are all near zero.
      return opinions.flatMap((logits) => [...toUnitLength(Float32Array.of(...logits, 1))]);
    },
    save: () => saveParts(parts),
    dispose: () => tf.dispose(Object.values(network?.head ?? {})),
  };
}

/** A row that lost a mention has been reported by its reader, and gets no relation. */
function checkMarked({ spans }: Document): void {
  if (spans && spans.length <= 2) return;
  throw new NotesError(
    (inFile) =>
      `This model classifies marked pairs, so each of the notes${inFile} must mark two mentions; give a table with the columns e1_start, e1_end, e2_start and e2_end.`,
  );
}
