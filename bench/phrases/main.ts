/** `npm run bench:phrases`: the figures in docs/phrases.md. Prints a JSON line a result. */
import { join } from 'node:path';
import { Argument, Command, Option } from 'commander';
import { openEngine } from '../../src/node/engine.ts';
import { PhraseBank, type PhraseDecision } from '../../src/phrases/bank.ts';
import { comparePhraseClassifiers } from '../../src/phrases/classifiers/compare.ts';
import { PhraseReview } from '../../src/phrases/review.ts';
import { surveyPhrases } from '../../src/phrases/survey.ts';
import { Random } from '../../src/random.ts';
import { scoreSpans } from '../../src/train/span-scores.ts';
import { ROOT } from '../harness/paths.ts';
import { cachedEmbed, CORPUS_NAMES, readFinder, readNotes, type Note } from './corpus.ts';
import { ORDERS, simulate } from './user.ts';
import { fitWeights } from './weights.ts';

const DECISIONS = [50, 100, 300];
const MOST = Math.max(...DECISIONS);
/** F1 over the lexicon alone, on bc5cdr. */
const TARGET_GAIN = 0.1;
const CLASSIFIER_DECISIONS = 900;

const program = new Command('npm run bench:phrases --')
  .addArgument(
    new Argument('<parts...>', 'what to measure').choices(['loop', 'classifiers', 'weights']),
  )
  .option(
    '--data <folder>',
    'the folder that holds the data sets',
    join(ROOT, '..', 'shared', 'data'),
  )
  .addOption(new Option('--corpus <name>').choices(CORPUS_NAMES).default('bc5cdr'))
  .option('--batch <n>', 'decisions between reorderings', '1')
  .option('--validation', 'use the two halves of the training notes, and not the test notes')
  .parse();
const [parts] = program.processedArgs as [string[]];
const { data, corpus, batch, validation } = program.opts<
  Record<'data' | 'corpus' | 'batch', string> & { validation?: true }
>();

const engine = await openEngine({ device: 'cpu', threads: 1 });
const embed = cachedEmbed(engine);
const find = await readFinder(data);
const record = (result: object): void =>
  console.log(
    JSON.stringify(result, (_, value) => (typeof value === 'number' ? +value.toFixed(3) : value)),
  );

const train = new Random(0).shuffled(await readNotes(data, corpus, 'train'));
const scored = validation ? train.splice(train.length / 2) : await readNotes(data, corpus, 'test');

async function reviewOf(notes: readonly Note[]): Promise<PhraseReview> {
  return new PhraseReview(
    await surveyPhrases(
      notes.map(({ text }) => text),
      find,
    ),
    embed,
  );
}

function f1With(decisions: readonly PhraseDecision[]): { f1: number; low: number; high: number } {
  const bank = new PhraseBank(decisions);
  const { strict } = scoreSpans(
    scored.map(({ text, spans }) => ({ truth: spans, predicted: bank.mark(text, find) })),
  );
  return { f1: strict.f1, ...strict.intervals.f1 };
}

if (parts.includes('loop')) {
  const alone = f1With([]);
  record({ decisions: 0, ...alone });
  for (const [notes, worked] of Object.entries({ 'worked on': scored, unseen: train })) {
    const review = await reviewOf(worked);
    for (const order of ORDERS) {
      const decisions = await simulate(review, worked, order, MOST, Number(batch));
      for (const spent of order === 'learning' ? DECISIONS : [MOST]) {
        const made = decisions.slice(0, spent);
        const score = f1With(made);
        const gain = score.f1 - alone.f1;
        const rejected = made.filter(({ label }) => label === null).length;
        record({ notes, order, decisions: made.length, rejected, ...score, gain });
        const isTarget =
          corpus === 'bc5cdr' && notes === 'worked on' && order === 'learning' && spent === MOST;
        if (isTarget && !(gain >= TARGET_GAIN)) process.exitCode = 1;
      }
    }
  }
}

if (parts.includes('classifiers')) {
  const review = await reviewOf(scored);
  const decisions = await simulate(review, scored, 'learning', CLASSIFIER_DECISIONS, 10);
  const started = process.cpuUsage();
  const rows = await comparePhraseClassifiers(engine, review.bank(decisions));
  record({ cpuSeconds: process.cpuUsage(started).user / 1e6 });
  for (const { method, scores } of rows) {
    const { n, accuracy, macroF1, intervals } = scores;
    record({
      method,
      n,
      accuracy: [accuracy, intervals.accuracy],
      macroF1: [macroF1, intervals.macroF1],
    });
  }
}

if (parts.includes('weights')) {
  const corpora = await Promise.all(CORPUS_NAMES.map((name) => readNotes(data, name, 'train')));
  record(await fitWeights(corpora, find, embed));
}
engine.close();
