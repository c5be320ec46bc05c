/** Extraction by a decoder, which writes the spans and links of each passage as its answer. */
import * as tf from '@tensorflow/tfjs';
import { count } from '../../../count.ts';
import type { Document } from '../../../data/document.ts';
import { UserError } from '../../../errors.ts';
import { jsonBytes } from '../../../json.ts';
import type { Encoder } from '../../../model/encoder.ts';
import { loadLanguageHead } from '../../../model/heads/language.ts';
import { writeSafetensors } from '../../../model/safetensors.ts';
import { sum } from '../../../numbers.ts';
import { Random } from '../../../random.ts';
import { HEAD_FILE } from '../../archive.ts';
import { buildTensors, storedHead, type HeadValues } from '../../concepts/head.ts';
import { readRows, signatureOf } from '../../concepts/reading.ts';
import { characters, type Job } from '../../job.ts';
import { damagedError, readJsonFile } from '../../manifest.ts';
import { readSavedTensors } from '../../saved-tensors.ts';
import { PATTERN_FILE } from '../description.ts';
import { learnCuts, readCut } from '../extract/cuts.ts';
import type { Finder, Form } from '../form.ts';
import { graphOf } from '../graph.ts';
import type { Schema } from '../schema.ts';
import type { Found } from '../types.ts';
import { foundIn } from './answer.ts';
import { headShapes, type Head } from './head.ts';
import { pagesOf, passageSize } from './pages.ts';
import { countLinks, learnPattern, passagesOf, patternFile } from './pattern.ts';
import type { Marked, Pattern } from './pattern.ts';
import { startingValues } from './start.ts';
import { tuning } from './tuning.ts';
import { writeAnswers } from './write.ts';
import { Writer } from './writer.ts';

export const generateForm: Form = {
  async begin({ train, test, schema }, options, encoder, job) {
    const { source, tokenizer } = encoder.checkpoint;
    if (options.passes !== 'one') {
      throw new UserError(
        `${source.name} writes its answer in one pass; leave out the passes option, or choose an encoder.`,
      );
    }
    const cuts = learnCuts(train);
    const notes: Marked[] = [];
    for (const document of train) {
      notes.push({ note: readCut(tokenizer, document.text, cuts), graph: graphOf(document) });
      await job.advance();
    }
    const size = passageSize(encoder, options.window);
    const { pattern, answered } = learnPattern(notes, schema, { cuts, size });
    const passages = answered.map(({ passage }) => passage);
    const values = await startingValues(encoder, pattern, passages, new Random(options.seed + 2));
    const writer = await openWriter(encoder, pattern, schema, values);
    const training = tuning(writer, answered, characters(train), options);
    job.expect(training.steps * training.stepWork + characters(test));

    const links = sum(notes, ({ graph }) => graph.relations.length);
    const far = links - countLinks(answered);
    const warning = `The model cannot give ${count(far, 'training link')} whose spans are in no one passage. Scores count every link.`;
    return {
      training,
      finish: () =>
        Promise.resolve({ finder: finderOf(writer), warnings: far > 0 ? [warning] : [] }),
      dispose: () => writer.dispose(),
    };
  },

  async restore(files, schema, _options, encoder) {
    const pattern = patternFile.safeParse(readJsonFile(files, PATTERN_FILE)).data;
    if (!pattern || pattern.passages.size > passageSize(encoder, Infinity))
      throw damagedError(PATTERN_FILE);
    const saved = await readSavedTensors(files, HEAD_FILE);
    return finderOf(
      await openWriter(encoder, pattern, schema, (name, shape) => saved.take(name, shape)),
    );
  },
};

async function openWriter(
  encoder: Encoder,
  pattern: Pattern,
  schema: Schema,
  values: HeadValues,
): Promise<Writer> {
  const { checkpoint } = encoder;
  const language = await loadLanguageHead(checkpoint);
  try {
    const head = buildTensors(
      headShapes(checkpoint.config.width, pattern.marks.length + 1),
      values,
    );
    return new Writer(encoder, language, head as Head, pattern, schema);
  } catch (error) {
    language.dispose();
    throw error;
  }
}

function finderOf(writer: Writer): Finder {
  return {
    find: (documents, job) => find(writer, documents, job),
    signature: (text) => readSignature(writer, text),
    save: async () => ({
      [HEAD_FILE]: writeSafetensors(await storedHead(writer.head)),
      [PATTERN_FILE]: jsonBytes(writer.pattern),
    }),
    dispose: () => writer.dispose(),
  };
}

async function find(writer: Writer, documents: readonly Document[], job: Job): Promise<Found[]> {
  const notes = [];
  for (const { text } of documents) {
    const note = writer.read(text);
    notes.push({ note, passages: passagesOf(note, writer.pattern.passages) });
    await job.advance();
  }
  const answers = await writeAnswers(
    writer,
    notes.flatMap(({ passages }) => passages),
    job,
  );
  let next = 0;
  return notes.map(({ note, passages }) =>
    foundIn(note, answers.slice(next, (next += passages.length)).flat()),
  );
}

/** The logits along a fixed answer, which no near tie can change: each passage's first word is a head. */
async function readSignature(writer: Writer, text: string): Promise<number[]> {
  const { encoder, grammar, pattern } = writer;
  const heads = pattern.marks.filter(({ link }) => link === undefined);
  const pages = passagesOf(writer.read(text), pattern.passages).flatMap((passage, i) => {
    const { start } = passage.words;
    const entry = { start, end: start + 1, mark: heads[i % heads.length] };
    return pagesOf(encoder, passage, grammar.spell(passage.words, [[entry]]));
  });
  const rows = await readRows(tf.tidy(() => writer.score(pages).logits));
  const steps = pages.flatMap((page) => page.steps);
  return signatureOf(rows.map((row, i) => row.subarray(0, grammar.choices(steps[i].draft).length)));
}
