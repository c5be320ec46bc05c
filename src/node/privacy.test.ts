/** Runs every task on notes with markers and markup in them, and searches all that comes out. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync, strFromU8, unzipSync, zipSync } from 'fflate';
import Papa from 'papaparse';
import { expect, onTestFinished, test, vi } from 'vitest';
import { freePort, startRedis } from '../../scripts/redis.js';
import type { Document } from '../data/document.ts';
import { headedSource } from '../model/heads/testing/headed.ts';
import { DEFAULT_CHECKPOINT, FILES_BESIDE_WEIGHTS, WEIGHTS_FILE } from '../model/source.ts';
import { triageTables } from '../referrals/testing/tables.ts';
import { TASK_NAMES, type TaskName } from '../tasks/descriptions.ts';
import { Model } from '../tasks/model.ts';
import { ANSWERING_CHECKPOINT } from '../tasks/qa/options.ts';
import { tinyAnswerer } from '../tasks/qa/testing/checkpoint.ts';
import {
  MARK,
  MARKUP,
  NUMBER,
  PLANTED,
  plantedFile,
  SPLIT_COLUMN,
} from '../tasks/testing/planted.ts';
import { UnfinishedRun } from './cli/unfinished-run.ts';
import { describeFault } from './cli/words.ts';
import { openEngine, readDocuments } from './index.ts';
import { inProcess } from './testing/in-process.ts';
import { markersIn, markersUnder } from './testing/markers.ts';
import { startHub, tinyBert, type Repo } from './testing/mock-hub.ts';
import { scratch, useHub } from './testing/scratch.ts';

const CPU = ['--device', 'cpu', '--threads', '1'];
const BRIEF = ['--method', 'lora', '--epochs', '1'];
const DECODER = 'tiny/decoder';
/** As odd as Windows allows. */
const FILE = `=1+1 \x9b2J ${MARK}file.jsonl`;
const CONTROL = /[^\P{Cc}\n]/u;
const CONSOLE = ['log', 'info', 'warn', 'error', 'debug'] as const;

const FLAGS: Partial<Record<TaskName, string[]>> = {
  features: ['--pack', 'haematology', '--method', 'setfit'],
};

const CASES: [task: TaskName, form: string, notes: Document[], flags: string[]][] = [
  ...TASK_NAMES.flatMap((task) =>
    Object.entries(PLANTED[task]).map(([form, notes]): (typeof CASES)[number] => {
      return [task, form, notes, FLAGS[task] ?? BRIEF];
    }),
  ),
  ['relations', 'a decoder', PLANTED.relations.events, ['--model', DECODER, ...BRIEF]],
];

async function tinyDecoder(): Promise<Repo> {
  const [source, repo] = [await headedSource('gpt2-language'), {} as Repo];
  for (const name of [...FILES_BESIDE_WEIGHTS, WEIGHTS_FILE]) {
    const file = await source.open(name);
    if (file) repo[name] = Buffer.from(await file.arrayBuffer());
  }
  return repo;
}

/** A computer with notes on it, a Hub and Redis, and a record of all that is said and sent. */
async function watchedComputer(notes: readonly Document[]) {
  const [mine, shared, temporary] = [scratch(), scratch(), scratch()];
  const hub = await useHub({
    [DEFAULT_CHECKPOINT]: tinyBert(),
    [ANSWERING_CHECKPOINT]: await tinyAnswerer(),
    [DECODER]: await tinyDecoder(),
  });
  const redis = await startRedis(temporary);
  onTestFinished(redis.kill);
  vi.stubEnv('BEDSIDE_REDIS', redis.url);
  vi.stubEnv('BEDSIDE_TOKEN', undefined);
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, temporary);
  // The state that a killed run would leave.
  vi.spyOn(UnfinishedRun.prototype, 'remove').mockResolvedValue();
  const logs = CONSOLE.map((name) => vi.spyOn(console, name));
  const ports = [hub.url, redis.url].map((url) => Number(new URL(url).port));
  const [sent, said]: string[][] = [[], []];
  const { connect } = Socket.prototype;
  const connections = vi.spyOn(Socket.prototype, 'connect').mockImplementation(function (...args) {
    const { write } = connect.apply(this, args);
    if (!ports.includes(Number(args.flat()[0].port))) return this;
    this.write = (...given) => {
      sent.push(Buffer.from(given[0]).toString());
      return write.apply(this, given);
    };
    return this;
  });
  const data = join(mine, FILE);
  writeFileSync(data, plantedFile(notes));

  const leaks = (...ownPorts: number[]) => {
    const words = [...said, JSON.stringify(logs.map(({ mock }) => mock.calls))].join('\n');
    const asked = connections.mock.calls.map((args) => Number(args.flat()[0].port));
    return {
      // A message names the file that it is about.
      said: markersIn(words.replaceAll(`${MARK}file`, '')),
      sent: markersIn(sent.join('')),
      shared: markersUnder(shared),
      cache: markersUnder(hub.cache),
      temporary: readdirSync(temporary),
      strangers: asked.filter((port) => ![...ports, ...ownPorts].includes(port)),
    };
  };
  /** For a command whose results are the user's own, and may quote the notes. */
  const results = async (...args: string[]): Promise<string> => {
    const { stdout, stderr } = await inProcess(...args);
    expect(stdout + stderr, args.join(' ')).not.toMatch(CONTROL);
    said.push(stderr);
    return stdout;
  };
  return {
    data,
    hub,
    results,
    sent,
    said,
    /** For files that may quote the notes. */
    mine: (name: string) => join(mine, name),
    /** For those that must not. */
    shared: (name: string) => join(shared, name),
    run: async (...args: string[]) => void said.push(await results(...args)),
    async refuses(...args: string[]) {
      const error = await inProcess(...args).catch((thrown) => thrown);
      expect(error, args.join(' ')).toMatchObject({ name: 'UserError' });
      said.push(error.message);
    },
    leaks,
    expectNoLeak(...ownPorts: number[]) {
      const none = { said: [], sent: [], shared: {}, cache: {}, temporary: [], strangers: [] };
      expect(leaks(...ownPorts)).toEqual(none);
    },
  };
}

function expectNoFormula(path: string): void {
  const bytes = readFileSync(path);
  if (path.endsWith('.xlsx')) {
    const sheet = strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml']);
    return expect(sheet, path).not.toMatch(/<f\b|<img/);
  }
  const delimiter = path.endsWith('.tsv') ? '\t' : ',';
  const cells = Papa.parse<string[]>(bytes.toString(), { delimiter }).data.flat();
  const formulas = cells.filter((cell) => /^[=+\-@]/.test(cell) && Number.isNaN(Number(cell)));
  expect(formulas, path).toEqual([]);
}

function expectNoMarkup(path: string): void {
  const text = readFileSync(path, 'utf8').replace(/^```[^]*?^```/gm, '');
  expect(text, path).not.toMatch(path.endsWith('.html') ? /<img/ : /(?<!\\)(<img|\*b\*)/);
  if (!path.endsWith('.html')) expect(text, path).not.toMatch(CONTROL);
}

test('the search finds a marker in any case, encoding or archive', () => {
  const word = `${MARK}text`;
  const planted = {
    number: `MRN${NUMBER}`,
    upper: word.toUpperCase(),
    piece: JSON.stringify([`~${word.slice(0, 4)}`]),
    wide: Buffer.from(word, 'utf16le'),
    hex: Buffer.from(word).toString('hex'),
    ...Object.fromEntries(['a', 'ab', 'abc'].map((before) => [before, btoa(before + word)])),
    nested: zipSync({ inner: zipSync({ deep: gzipSync(Buffer.from(word.repeat(9))) }) }),
    [word]: '',
  };
  const folder = scratch();
  mkdirSync(join(folder, 'in'));
  for (const [name, content] of Object.entries({ ...planted, clean: 'chest pain' })) {
    writeFileSync(join(folder, 'in', name), content);
  }
  const names = Object.keys(planted).map((name) => `in/${name}`);
  expect(Object.keys(markersUnder(folder)).sort()).toEqual(names.sort());
});

test('each way out is watched', async () => {
  const { data, hub, shared, run, refuses, leaks } = await watchedComputer(PLANTED.classify.labels);
  const other = await startHub({});
  onTestFinished(other.stop);
  vi.mocked(console.debug).mockReturnValueOnce();
  console.debug(`${MARK}console`);
  await run('convert', data, '--out', shared(`${MARK}name.xlsx`));
  await refuses('pull', `${MARK}request`);
  await fetch(other.url);
  mkdirSync(hub.cache, { recursive: true });
  for (const folder of [hub.cache, tmpdir()]) writeFileSync(join(folder, 'left'), MARK);
  expect(leaks()).toEqual({
    said: [`${MARK}console`, `${MARK}name`, `${MARK}request`],
    sent: [`${MARK}request`],
    shared: { [`${MARK}name.xlsx`]: expect.arrayContaining([`${MARK}text`, NUMBER]) },
    cache: { left: [MARK] },
    temporary: ['left'],
    strangers: [Number(new URL(other.url).port)],
  });
});

test.each(CASES)('%s from %s gives nothing away', async (task, _, notes, flags) => {
  const computer = await watchedComputer(notes);
  const { data, mine, shared, run, results, refuses } = computer;
  const model = shared('model');
  const training = ['--split-column', SPLIT_COLUMN, ...CPU, ...flags];

  await run('train', task, data, '--out', model, ...training);
  await run('evaluate', model, data, ...CPU);
  await run('evaluate', model, data, '--json', ...CPU);
  const pages = ['model/README.md', 'kit/README.md', 'sweep/report.html'];
  // SetFit leaves no adapter to export.
  if (!flags.includes('setfit')) {
    await run('export', model, '--format', 'peft', '--out', shared('peft'));
    pages.push('peft/README.md');
  }
  await run('kit', model, '--out', shared('kit'));
  await run('sweep', task, data, '--out', shared('sweep'), ...training);
  expect(existsSync(`${model}.unfinished`)).toBe(task !== 'features');
  for (const page of pages) expectNoMarkup(shared(page));
  expectNoFormula(shared('sweep/trials.csv'));

  const few = mine('few.jsonl');
  writeFileSync(few, plantedFile(notes.slice(6, 10)));
  expect(markersIn(await results('predict', model, few, ...CPU))).toContain(`${MARK}id`);
  const numbered = markersIn(await results('predict', model, few, '--row-numbers', ...CPU));
  const quoted = task === 'features' ? [] : [`${MARK}text`, `${MARK}doctor`, NUMBER];
  expect(numbered.filter((marker) => !quoted.includes(marker))).toEqual([]);
  for (const table of ['csv', 'tsv', 'xlsx'].map((ending) => mine(`answers.${ending}`))) {
    await run('predict', model, few, '--out', table, ...CPU);
    expectNoFormula(table);
  }

  await run('batch', 'submit', model, few, '--out', mine('run'), '--shard-notes', '2', ...CPU);
  const fault = new Error(notes[0].text);
  vi.spyOn(Model.prototype, 'predict').mockRejectedValueOnce(fault);
  await refuses('batch', 'work', mine('run'), ...CPU);
  await run('batch', 'status', mine('run'));
  await run('batch', 'work', mine('run'), '--retry', ...CPU);
  expect(computer.sent.join()).toContain('{"part":2}');
  const holders = Object.keys(markersUnder(mine('run')));
  expect(holders.filter((path) => !/^(shards\/|done\/|results\.)/.test(path))).toEqual([]);

  const port = await freePort();
  const serving = results('serve', model, '--port', String(port), ...CPU);
  const ask = (path: string, body?: string) =>
    fetch(`http://127.0.0.1:${port}/${path}`, {
      ...(body && { method: 'POST', body }),
      headers: { 'content-type': 'application/json', 'x-patient': `${MARK}header` },
    });
  await vi.waitFor(() => ask('health'), { timeout: 60_000, interval: 20 });
  const body = JSON.stringify({ documents: [{ ...notes[0], metadata: undefined }] });
  const route = `v1/models/model/predict?patient=${MARK}query`;
  expect(markersIn(await (await ask(route, body)).text())).toContain(`${MARK}id`);
  vi.mocked(Model.prototype.predict).mockRejectedValueOnce(fault);
  const failures = [
    await ask(route, body),
    await ask(route, body.slice(0, -9)),
    await ask(route, JSON.stringify({ documents: notes[0].text })),
    await ask(`${MARK}path`),
  ];
  expect(failures.map(({ status }) => status)).toEqual([500, 400, 400, 404]);
  for (const response of [...failures, await ask('metrics'), await ask('v1/models')]) {
    computer.said.push(JSON.stringify([...response.headers]), await response.text());
  }
  expect(await (await ask('')).text()).not.toContain('<img');
  process.listeners('SIGTERM').at(-1)!('SIGTERM');
  await serving;
  expect(computer.said.join()).toContain('"status":500');

  const broken = mine('broken.jsonl');
  writeFileSync(broken, plantedFile(notes).slice(0, -20));
  await refuses('train', task, broken, '--out', shared('none'), ...training);
  await refuses('predict', model, broken, ...CPU);
  await refuses('evaluate', model, data, '--text-column', 'absent', ...CPU);
  await refuses('predict', data, data, ...CPU);
  if (task === 'features') {
    const wrongColumn = ['--feature', `blasts=${MARKUP}ward`];
    await refuses('train', task, data, '--out', shared('none'), ...training, ...wrongColumn);
  }
  computer.expectNoLeak(port);
});

test('nor do the commands that need no task', async () => {
  const notes = PLANTED.classify.labels;
  const computer = await watchedComputer(notes);
  const { data, mine, shared, run, results } = computer;
  await run('inspect', data);
  await run('inspect', data, '--json');
  await run('analyse', data, '--json', ...CPU);
  await run(
    'pretrain',
    data,
    '--objective',
    'mlm',
    '--steps',
    '2',
    '--out',
    shared('base'),
    ...CPU,
  );
  expectNoMarkup(shared('base/README.md'));
  await run('train', 'classify', data, '--out', shared('model'), '--method', 'head', ...CPU);
  await run('export', shared('model'), '--format', 'merged', '--out', shared('merged'));
  await run('transfer', 'classify', data, '--cohort', 'id4', '--method', 'baseline', ...CPU);

  const lexicon = mine('lexicon.csv');
  writeFileSync(lexicon, `term,code,label\nknee,${MARKUP},${MARKUP}`);
  const writers = [
    ['convert', data],
    ['match', data, '--lexicon', lexicon],
    ['propose', data, ...CPU],
    ['analyse', data, ...CPU],
  ];
  for (const [i, command] of writers.entries()) {
    const table = mine(`table${i}.csv`);
    await run(...command, '--out', table);
    expectNoFormula(table);
    if (command[0] === 'convert') expect(readFileSync(table, 'utf8')).toContain(`'${MARKUP}`);
  }
  expect(await results('match', data, '--lexicon', lexicon)).toContain('\\u001b[2J\\u009b2J');

  // A column of free text is taken for the labels.
  const comments = notes.map((note, i) => ({ ...note, label: `${note.text}  and ${i}` }));
  writeFileSync(mine('wrong.jsonl'), plantedFile(comments));
  await run('convert', mine('wrong.jsonl'), '--out', mine('wrong.csv'));
  const wrong = [mine('wrong.jsonl'), '--out', shared('none'), ...CPU];
  await computer.refuses('train', 'classify', ...wrong);
  const [pair, ...pairs] = PLANTED.relations.pairs;
  writeFileSync(
    mine('wrong.jsonl'),
    plantedFile([{ ...pair, id: '1', label: pair.text }, ...pairs]),
  );
  await computer.refuses('train', 'relations', ...wrong);
  computer.expectNoLeak();
});

test('nor does triage from a table of referrals', async () => {
  const computer = await watchedComputer([]);
  const { mine, shared, run } = computer;
  for (const [name, table] of Object.entries(triageTables(30))) {
    const marked = table.replace(/^(\w+\d),(\d+),/gm, `${MARK}id$1,${MARK}patient$2,`);
    writeFileSync(mine(`${name}.csv`), marked.replaceAll('Larkfield', `Z${MARK.slice(1)}place`));
  }
  const tables = [mine('notes.csv'), '--referrals', mine('referrals.csv'), ...CPU];
  const shortcuts = ['--shortcuts', mine('shortcuts.json')];
  await run('train', 'triage', ...tables, '--out', shared('model'), '--epochs', '1', ...shortcuts);
  await run('evaluate', shared('model'), ...tables, '--json');
  const answers = await computer.results('predict', shared('model'), ...tables);
  expect(markersIn(answers)).toContain(`${MARK}patient`);
  computer.expectNoLeak();
});

test('the library prints nothing, and its summaries and files hold no marker', async () => {
  const computer = await watchedComputer([]);
  const printed = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write'));
  const engine = await openEngine({ device: 'cpu', threads: 1 });
  onTestFinished(() => engine.close());
  for (const task of TASK_NAMES) {
    writeFileSync(computer.data, plantedFile(Object.values(PLANTED[task])[0]));
    const { documents, columns } = await readDocuments(computer.data);
    const own = task === 'features' ? { pack: 'haematology' } : { method: 'baseline' };
    const options = { ...own, splitColumn: SPLIT_COLUMN };
    const { summary, files } = await engine.train(task, documents, options, {}, columns);
    const model = await engine.load(files);
    computer.said.push(JSON.stringify([summary, await model.evaluate(documents)]));
    writeFileSync(computer.shared(task), zipSync(files));
    model.dispose();
  }
  // The limit, and a control: with the test side's patient, three share the word.
  const { files } = await engine.train('concepts', PLANTED.concepts.spans, {
    method: 'baseline',
    holdout: 0,
  });
  expect(markersIn(zipSync(files))).toEqual([`${MARK}text`]);
  for (const spy of printed) expect(spy).not.toHaveBeenCalled();
  computer.expectNoLeak();
});

test('an unexpected error is told without the value that JavaScript quotes', () => {
  const faults = [() => JSON.parse(MARK), () => undefined![MARK]].map((fail) => {
    try {
      return fail();
    } catch (error) {
      return error;
    }
  });
  for (const fault of faults) {
    expect(fault.stack).toContain(MARK);
    expect(describeFault(fault).join('\n')).toMatch(/^\w+Error\n {4}at /);
    expect(markersIn(describeFault(fault).join())).toEqual([]);
  }
  expect(describeFault(new Error('The device failed.'))[0]).toBe('Error: The device failed.');
});
