/** Trains and scores one entry with one seed. Each stage's result is kept, and is not taken again. */
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { readModel } from '../../src/node/saved-model.ts';
import type { Evaluation, ModelSummary } from '../../src/tasks/types.ts';
import { splitDocuments } from '../../src/train/splits.ts';
import { MINILM } from '../harness/models.ts';
import { readNotes } from '../harness/notes.ts';
import { CACHE, ROOT } from '../harness/paths.ts';
import type { Settings } from '../harness/row.ts';
import { startFewShotPeers, type Cost, type PeerName } from '../rows/few-shot-peers.ts';
import { ENTRIES } from './entries.ts';

export const KEPT = join(CACHE, 'methods');
const SHOTS = 16;

export interface Result extends Omit<Cost, 'parameters'> {
  /** Absent for the baseline. */
  readonly parameters?: number;
  readonly macroF1?: number;
  /** Of the transformer by itself. */
  readonly unblended?: number;
}

export async function keptResult(name: string, seed: number): Promise<Result | undefined> {
  const file = join(KEPT, `${name}-${seed}.json`);
  return existsSync(file) ? (JSON.parse(await readFile(file, 'utf8')) as Result) : undefined;
}

/** A peer is scored as it trains, whatever `score` says, because its model is not kept. */
export async function measure(
  name: string,
  seed: number,
  settings: Settings,
  score: boolean,
): Promise<void> {
  const entry = ENTRIES[name];
  const model = join(KEPT, `${name}-${seed}`);
  const keep = async (result: Result): Promise<Result> => {
    await writeFile(`${model}.json`, JSON.stringify(result));
    return result;
  };
  await mkdir(KEPT, { recursive: true });
  const trained =
    (await keptResult(name, seed)) ??
    (await keep(
      await ('peer' in entry
        ? trainPeer(entry.peer, seed, settings)
        : train(entry.flags, seed, model, settings)),
    ));
  if (!score || trained.macroF1 !== undefined) return;
  const test = join(settings.data, 'mtsamples', 'test.csv');
  const { macroF1, unblended } = await bedside<Evaluation<'classify'>>(
    ['evaluate', model, test],
    settings,
  );
  // A blend that gave the baseline no share is the transformer by itself.
  const alone = trained.parameters === undefined ? undefined : (unblended?.macroF1 ?? macroF1);
  await keep({ ...trained, macroF1, unblended: alone });
}

async function train(
  flags: readonly string[],
  seed: number,
  out: string,
  settings: Settings,
): Promise<Result> {
  const notes = join(settings.data, 'mtsamples', 'train.csv');
  const draw = ['--shots', `${SHOTS}`, '--seed', `${seed}`, '--holdout', '0'];
  const { report } = await bedside<ModelSummary>(
    ['train', 'classify', notes, ...draw, ...flags, '--out', out, '--overwrite'],
    settings,
  );
  const bytes = Object.values(await readModel(out)).reduce((sum, { length }) => sum + length, 0);
  return { seconds: report.seconds, parameters: report.parameters?.trainable, bytes };
}

async function bedside<Printed>(args: string[], { threads }: Settings): Promise<Printed> {
  const command = [join(ROOT, 'bin', 'bedside.js'), ...args, '--json'];
  const device = ['--device', 'cpu', '--threads', `${threads}`];
  const { stdout } = await promisify(execFile)(process.execPath, [...command, ...device]);
  return JSON.parse(stdout) as Printed;
}

async function trainPeer(peer: PeerName, seed: number, settings: Settings): Promise<Result> {
  const notes = await readNotes(settings, 'train');
  const drawn = splitDocuments(notes, { shots: SHOTS, seed, holdout: 0 }).train;
  const test = await readNotes(settings, 'test');
  const cleanUps: (() => unknown)[] = [];
  const context = { ...settings, defer: (cleanUp: () => unknown) => void cleanUps.push(cleanUp) };
  try {
    const run = await startFewShotPeers(context, MINILM, drawn, test);
    return await run(peer, { seed });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
