/** The interfaces that run in Node, each in a process of its own and with its default device. */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Row } from '../../src/tasks/description.ts';
import { BENCH } from '../harness/paths.ts';
import { timed } from '../shared/timed.ts';
import type { Trained } from './models.ts';
import { deploy } from './scripts.ts';
import { parseLines, type Side } from './side.ts';

function flagsOf({ lexicon }: Trained): string[] {
  return lexicon.map((name) => `--lexicon=${name}`);
}

export const command: Side = {
  title: 'Command line',
  startsEachTime: true,
  start: async (model) => ({
    async answer({ file }) {
      const out = join(deploy.folder, 'answers.jsonl');
      const { seconds } = await timed(
        () => deploy.start('predict', model.zip, file, '--out', out, ...flagsOf(model)).ended,
      );
      return { seconds, value: parseLines(await readFile(out, 'utf8')) };
    },
  }),
};

export const server: Side = {
  title: 'Server',
  async start(model) {
    const { origin, stop } = await deploy.startServer(`m=${model.zip}`, ...flagsOf(model));
    return {
      answer: ({ notes }) =>
        timed(async () => {
          const response = await fetch(`${origin}/v1/models/m/predict`, {
            method: 'POST',
            headers: { 'content-type': 'application/json' },
            body: JSON.stringify({ documents: notes }),
          });
          if (!response.ok) throw new Error(await response.text());
          return ((await response.json()) as { results: Row[] }).results;
        }),
      close: stop,
    };
  },
};

export const library: Side = {
  title: 'Library',
  async start({ zip, lexicon }) {
    const child = fork(join(BENCH, 'interfaces/program.js'), [zip, ...lexicon]);
    const ended = once(child, 'exit');
    const reply = async (): Promise<Row[]> => {
      const [rows] = await Promise.race([once(child, 'message'), ended]);
      if (!Array.isArray(rows)) throw new Error('The program that calls the library has ended.');
      return rows;
    };
    await reply();
    return {
      answer: ({ file }) =>
        timed(() => {
          child.send(file);
          return reply();
        }),
      close() {
        child.disconnect();
        return ended;
      },
    };
  },
};
