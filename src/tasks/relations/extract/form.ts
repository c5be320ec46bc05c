/** Extraction by an encoder: spans first, and then the links between them. */
import { count } from '../../../count.ts';
import type { Document } from '../../../data/document.ts';
import { jsonBytes } from '../../../json.ts';
import { startingPrefix } from '../../../model/adapters/prefix.ts';
import { writeSafetensors } from '../../../model/safetensors.ts';
import { Random } from '../../../random.ts';
import type { Tokenizer } from '../../../text/tokenizer.ts';
import { HEAD_FILE } from '../../archive.ts';
import { storedHead } from '../../concepts/head.ts';
import { lengthOf } from '../../concepts/passages.ts';
import { wordsIn } from '../../concepts/words.ts';
import { characters } from '../../job.ts';
import { damagedError, readJsonFile } from '../../manifest.ts';
import { readSavedTensors } from '../../saved-tensors.ts';
import { HABITS_FILE } from '../description.ts';
import type { Finder, Form } from '../form.ts';
import { graphOf } from '../graph.ts';
import type { RelationOptions } from '../options.ts';
import { learnCuts, readCut, type Cuts } from './cuts.ts';
import { habitsFile, learnHabits } from './habits.ts';
import { startingValues } from './head.ts';
import { Network, PROMPTS } from './network.ts';
import { isInside, isOwn, overlapping, sentenceOf, type Lesson } from './passages.ts';
import { readGraphs, readSignature } from './reading.ts';
import { tuning } from './tuning.ts';

/** F1 gains from any answer that is right more often than about half the F1 itself. */
const THRESHOLD = 0.35;

export const extractForm: Form = {
  async begin({ train, test, schema }, options, encoder, job) {
    const { checkpoint, adapter } = encoder;
    const cuts = learnCuts(train);
    const lessons: Lesson[] = [];
    for (const document of train) {
      lessons.push(lessonOf(checkpoint.tokenizer, document, cuts));
      await job.advance();
    }
    const ofHead = startingValues(new Random(options.seed + 2));
    // Beside a prefix that all categories share, their own prompts start as no change to it.
    const prompt =
      options.passes === 'prompts' && !adapter?.prefix
        ? await startingPrefix(checkpoint, options.promptLength)
        : undefined;
    const network = new Network(
      encoder,
      schema,
      learnHabits(lessons, cuts),
      options,
      (name, shape) =>
        name.startsWith(PROMPTS)
          ? (prompt?.slice() ?? new Float32Array(shape[0] * shape[1]))
          : ofHead(name, shape),
    );
    const training = tuning(network, lessons, options);
    job.expect(training.steps * training.stepWork + characters(test));
    const finder = finderOf(network, options);
    return {
      training,
      finish: () => Promise.resolve({ finder, warnings: warningsOf(network, lessons) }),
      dispose: () => network.dispose(),
    };
  },

  async restore(files, schema, options, encoder) {
    const habits = habitsFile.safeParse(readJsonFile(files, HABITS_FILE)).data;
    if (!habits) throw damagedError(HABITS_FILE);
    const saved = await readSavedTensors(files, HEAD_FILE);
    const network = new Network(encoder, schema, habits, options, (name, shape) =>
      saved.take(name, shape),
    );
    return finderOf(network, options);
  },
};

/** A span takes in every word that it touches, and one that touches none is left out. */
function lessonOf(tokenizer: Tokenizer, document: Document, cuts: Cuts): Lesson {
  const note = readCut(tokenizer, document.text, cuts);
  const { spans, relations } = graphOf(document);
  const all = spans.map((span) => ({ ...span, ...wordsIn(note, span) }));
  const kept = [...all.keys()].filter((at) => lengthOf(all[at]) > 0);
  const places = new Map(kept.map((at, place) => [at, place]));
  return {
    note,
    spans: kept.map((at) => all[at]),
    relations: relations.flatMap(({ label, ...ends }) => {
      const [from, to] = [places.get(ends.from), places.get(ends.to)];
      return from === undefined || to === undefined ? [] : [{ from, to, label }];
    }),
  };
}

function finderOf(network: Network, { threshold = THRESHOLD }: RelationOptions): Finder {
  return {
    find(documents, job) {
      const texts = documents.map(({ text }) => text);
      return readGraphs(network, texts, threshold, job);
    },
    signature: (text) => readSignature(network, text),
    save: async () => ({
      [HEAD_FILE]: writeSafetensors(await storedHead(network.tensors)),
      [HABITS_FILE]: jsonBytes(network.habits),
    }),
    dispose: () => network.dispose(),
  };
}

function warningsOf({ habits, window }: Network, lessons: readonly Lesson[]): string[] {
  const long = lessons.flatMap(({ note, spans }) =>
    spans.filter(
      (span) =>
        lengthOf(span) > habits.widest ||
        sentenceOf(note, span.start) !== sentenceOf(note, span.end - 1),
    ),
  );
  const far = lessons.flatMap(({ note, spans, relations }) => {
    const passages = [...overlapping(note, window, habits.reach)];
    return relations.filter(({ from, to }) => {
      const ends = [spans[from], spans[to]];
      return !passages.some(
        (own) => ends.every((end) => isInside(end, own)) && ends.some((end) => isOwn(end, own)),
      );
    });
  });
  return [
    long.length > 0 &&
      `The model cannot give ${count(long.length, 'training span')} of over ${habits.widest} words or more than one sentence. Scores count every span.`,
    far.length > 0 &&
      `The model cannot give ${count(far.length, 'training link')} whose spans are in no one window. Scores count every link.`,
  ].filter((warning) => typeof warning === 'string');
}
