/** Extraction by an encoder: spans first, and then the links between them. */
import { count } from '../../../count.ts';
import { jsonBytes } from '../../../json.ts';
import { startingPrefix } from '../../../model/adapters/prefix.ts';
import { writeSafetensors } from '../../../model/safetensors.ts';
import { Random } from '../../../random.ts';
import { indexRanges } from '../../../text/ranges.ts';
import { HEAD_FILE } from '../../archive.ts';
import { storedHead } from '../../concepts/head.ts';
import { lengthOf } from '../../concepts/passages.ts';
import { characters } from '../../job.ts';
import { damagedError, readJsonFile } from '../../manifest.ts';
import { readSavedTensors } from '../../saved-tensors.ts';
import { HABITS_FILE } from '../description.ts';
import type { Finder, Form } from '../form.ts';
import type { RelationOptions } from '../options.ts';
import { learnCuts } from './cuts.ts';
import { habitsFile, learnHabits } from './habits.ts';
import { startingValues } from './head.ts';
import { lessonOf, withoutStrayMarks } from './lessons.ts';
import { Network, PROMPTS } from './network.ts';
import { isInside, isOwn, overlapping, sentenceOf, type Lesson } from './passages.ts';
import { readGraphs, readSignature } from './reading.ts';
import { tuning } from './tuning.ts';

/** F1 gains from any answer that is right more often than about half the F1 itself. */
const THRESHOLD = 0.3;

export const extractForm: Form = {
  async begin({ train, test, schema }, options, encoder, job) {
    const { checkpoint, adapter } = encoder;
    const cuts = learnCuts(train);
    const given: Lesson[] = [];
    for (const document of train) {
      given.push(lessonOf(checkpoint.tokenizer, document, cuts));
      await job.advance();
    }
    const lessons = withoutStrayMarks(given);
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
    const around = indexRanges([...overlapping(note, window, habits.reach)], ({ words }) => words);
    return relations.filter(({ from, to }) => {
      const ends = [spans[from], spans[to]];
      return !around(ends[0]).some(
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
