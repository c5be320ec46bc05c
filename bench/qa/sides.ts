/** The three ways that the questions are answered. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { UnfinishedRun } from '../../src/node/cli/unfinished-run.ts';
import { openEngine } from '../../src/node/engine.ts';
import { readModel, saveModel } from '../../src/node/saved-model.ts';
import type { Precision } from '../../src/tensor/options.ts';
import type { Engine } from '../../src/tasks/engine.ts';
import { ANSWERING_CHECKPOINT } from '../../src/tasks/qa/options.ts';
import type { Marked } from '../../src/tasks/qa/questions.ts';
import type { Answer } from '../../src/tasks/qa/types.ts';
import type { ModelFiles } from '../../src/tasks/types.ts';
import { startPython } from '../harness/python.ts';
import { say, type Context } from '../harness/row.ts';
import { answerRest } from './answers.ts';
import { readArticles } from './questions.ts';

export interface Study extends Context {
  readonly questions: readonly Marked[];
  /** Where answers and the trained model are kept. */
  readonly out: string;
  readonly precision: Precision | 'auto';
  /** For training, over the defaults. */
  readonly options: Record<string, unknown>;
}

interface Reference {
  load(model: string): Record<string, string>;
  ask(question: string, text: string): Answer;
}

export async function reference(study: Study): Promise<void> {
  const python = await startPython<Reference>(study, { file: 'qa.py', packages: ['transformers'] });
  say(JSON.stringify(await python.load(ANSWERING_CHECKPOINT)));
  await answerRest(study.out, 'reference', study.questions, ({ question, text }) =>
    python.ask(question, text),
  );
}

export function asItIs(study: Study): Promise<void> {
  return answerBy(study, 'as-is', async (engine) => {
    return (await engine.train('qa', [], { method: 'head', shots: 0 })).files;
  });
}

export function afterLora(study: Study): Promise<void> {
  return answerBy(study, 'lora', async (engine) => {
    const path = join(study.out, 'lora.zip');
    if (existsSync(path)) return readModel(path);
    const unfinished = new UnfinishedRun(path);
    const { files } = await engine.train(
      'qa',
      await readArticles(study.data, 'train'),
      { holdout: 0, ...study.options },
      {
        resume: await unfinished.find(true),
        onState: unfinished.keep,
        onProgress: ({ loss }) =>
          loss && say(`step ${loss.step} of ${loss.steps}: ${loss.value.toFixed(3)}`),
      },
    );
    await saveModel(files, path);
    await unfinished.remove();
    return files;
  });
}

async function answerBy(
  { threads, precision, out, questions }: Study,
  side: string,
  make: (engine: Engine) => Promise<ModelFiles>,
): Promise<void> {
  const engine = await openEngine({ device: 'cpu', threads, precision });
  try {
    const model = (await engine.load(await make(engine))).as('qa');
    await answerRest(out, side, questions, async ({ id = '', question, text }) => {
      const [{ answers }] = await model.predict([
        { id, text, questions: [{ id, text: question }] },
      ]);
      return answers[0].answer;
    });
  } finally {
    engine.close();
  }
}
