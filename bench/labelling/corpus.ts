/** A corpus as the simulated user meets it: notes to label, notes to score on, and their embeddings. */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isLabelled } from '../../src/data/document.ts';
import { EXCERPT } from '../../src/labelling/suggester.ts';
import { DEFAULT_CHECKPOINT } from '../../src/model/source.ts';
import { openDataFile } from '../../src/node/data-file.ts';
import { CACHE, ROOT } from '../harness/paths.ts';

export interface Example {
  readonly label: string;
  readonly vector: Float32Array;
}

export interface Corpus {
  readonly pool: readonly Example[];
  readonly scored: readonly Example[];
  readonly classes: readonly string[];
  readonly names: readonly Float32Array[];
}

export async function readExamples(path: string, column: string): Promise<Example[]> {
  const file = await openDataFile(path, { label: column });
  const notes = [];
  for await (const note of file.documents()) if (isLabelled(note)) notes.push(note);
  const vectors = await embed(notes.map(({ text }) => text.slice(0, EXCERPT)));
  return notes.map(({ label }, i) => ({ label, vector: vectors[i] }));
}

/** By `bedside embed`, once for each list of texts. */
export async function embed(texts: readonly string[]): Promise<Float32Array[]> {
  const input = texts.map((text) => `${JSON.stringify({ text })}\n`).join('');
  const hash = createHash('sha256').update(DEFAULT_CHECKPOINT).update(input).digest('hex');
  const [from, to] = ['texts', 'embeddings'].map((name) => join(CACHE, `${name}-${hash}.jsonl`));
  if (!existsSync(to)) {
    await mkdir(CACHE, { recursive: true });
    await writeFile(from, input);
    const command = [join(ROOT, 'bin', 'bedside.js'), 'embed', from, '--out', to];
    execFileSync(process.execPath, command, { stdio: ['ignore', 'ignore', 'inherit'] });
    await rm(from);
  }
  const lines = (await readFile(to, 'utf8')).trim().split('\n');
  if (lines.length !== texts.length) throw new Error(`Some texts are missing from ${to}.`);
  return lines.map((line) => Float32Array.from(JSON.parse(line).embedding));
}
