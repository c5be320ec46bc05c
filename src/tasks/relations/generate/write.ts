/** Greedy generation of answers, many passages at a time. */
import * as tf from '@tensorflow/tfjs';
import type { Tensor2D } from '@tensorflow/tfjs';
import { batches } from '../../../model/batches.ts';
import { readOn, type Writing } from '../../../model/generation/read-on.ts';
import { batchTokens } from '../../../tensor/device.ts';
import type { Passage } from '../../concepts/passages.ts';
import { readRows } from '../../concepts/reading.ts';
import type { Job } from '../../job.ts';
import type { ScoredEntry } from './answer.ts';
import { BOUNDARY, emptyDraft, type Choice, type Draft } from './grammar.ts';
import { choiceLogits } from './head.ts';
import { idsOfChoice, pageSize, promptOf } from './pages.ts';
import { firstRows, type Writer } from './writer.ts';

/** A page's prompt is under a third of it, and few answers come near its end. */
const PAGES_A_BATCH = 4;

interface Answer extends Writing {
  readonly passage: Passage;
  readonly prompt: Int32Array;
  readonly entries: ScoredEntry[];
  draft: Draft;
  /** The probability of the choices since the last mark. */
  chance: number;
  /** The ids that its page still has room for. */
  room: number;
  isFinished: boolean;
}

/** The entries of each passage. None depends on the other passages. */
export async function writeAnswers(
  writer: Writer,
  passages: readonly Passage[],
  job: Job,
): Promise<ScoredEntry[][]> {
  const { encoder } = writer;
  const all = passages.map((passage): Answer => {
    const prompt = promptOf(encoder, passage);
    const draft = emptyDraft(passage.words);
    return {
      passage,
      prompt,
      unread: prompt,
      draft,
      entries: [],
      chance: 1,
      room: 0,
      isFinished: false,
    };
  });
  const sizeOf = ({ prompt }: Answer): number => pageSize(encoder, prompt);
  for (const batch of batches(all, sizeOf, PAGES_A_BATCH * batchTokens())) {
    for (let open = batch; open.length > 0; open = open.filter((each) => !each.isFinished)) {
      for (const answer of open) {
        answer.unread = answer.prompt;
        answer.room = sizeOf(answer) - answer.prompt.length;
      }
      await writePages(writer, open, job);
    }
    job.report(batch.reduce((sum, { passage }) => sum + charactersOf(passage), 0));
  }
  return all.map(({ entries }) => entries);
}

async function writePages(writer: Writer, batch: readonly Answer[], job: Job): Promise<void> {
  const { encoder, grammar } = writer;
  const passages = batch.map(({ passage }) => passage);
  const starts = firstRows(
    encoder,
    batch.map(({ prompt }) => prompt),
  );
  let read: { words: Tensor2D; offsets: number[] } | undefined;
  try {
    await readOn(encoder, batch, async ({ open, states, latest }) => {
      const { words, offsets } = (read ??= tf.tidy(() =>
        writer.readPassages(states, passages, starts),
      ));
      const questions = open.map((answer) => {
        const { passage, draft } = answer;
        return {
          passage,
          draft,
          offset: offsets[batch.indexOf(answer)],
          choices: grammar.choices(draft),
        };
      });
      const logits = await readRows(tf.tidy(() => choiceLogits(writer, words, latest, questions)));
      await job.advance();
      return open.filter((answer, i) => {
        const { choices } = questions[i];
        const { at, chance } = likeliest(logits[i].subarray(0, choices.length));
        answer.chance *= chance;
        return take(writer, answer, choices[at]);
      });
    });
  } finally {
    read?.words.dispose();
  }
}

/** Whether the page goes on. */
function take({ grammar }: Writer, answer: Answer, choice: Choice): boolean {
  answer.isFinished = choice === BOUNDARY;
  if (answer.isFinished) return false;
  const { span } = answer.draft;
  if (span && choice < 0) {
    answer.entries.push({ ...span, mark: grammar.markOf(choice), score: answer.chance });
    answer.chance = 1;
  }
  answer.draft = grammar.after(answer.draft, choice);
  answer.unread = idsOfChoice(answer.passage.note, choice);
  answer.room -= answer.unread.length;
  return answer.room >= 0;
}

function likeliest(logits: Float32Array): { at: number; chance: number } {
  const at = logits.reduce((best, value, i) => (value > logits[best] ? i : best), 0);
  return { at, chance: 1 / logits.reduce((sum, value) => sum + Math.exp(value - logits[at]), 0) };
}

function charactersOf({ note, words }: Passage): number {
  return (note.starts.at(words.end) ?? note.ends[words.end - 1]) - note.starts[words.start];
}
