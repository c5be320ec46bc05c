/** The whole `bedside embed` command, against a whole Python command that does the same. */
import { execFile } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'vite';
import { scratchFolder } from '../harness/commands.ts';
import { installNode, type NodeName } from '../harness/install.ts';
import { checkpointFolder, EIGHT_BIT, onnxDtypes, onnxFile } from '../harness/models.ts';
import { LONGEST, readPassages } from '../harness/notes.ts';
import { ROOT } from '../harness/paths.ts';
import { pythonCommand, pythonEnv, startPython } from '../harness/python.ts';
import { alternate, fastest, fastestBatch, medians } from '../harness/rounds.ts';
import type { Context, Reading } from '../harness/row.ts';
import { countTokens } from '../harness/tokens.ts';
import { median, worstCosine } from '../shared/numbers.ts';
import { timed, type Timed } from '../shared/timed.ts';

const EMBED = { file: 'embed.py', packages: ['transformers', 'peft', 'onnxruntime'] };

interface Embed {
  prepare(engine: string, folder: string, notes: string): null;
  embed(batch: number, count: number): Timed<number[][]>;
}

/** Texts on which settings are tried, and accuracy is measured. */
const SAMPLE = 16;

const execute = promisify(execFile);

export async function nodeInference(
  context: Context,
  model: string,
  { node: nodeName = 'current' as NodeName, dtype = 'float32', tokens: wanted = 40_000 } = {},
): Promise<Reading> {
  const least = context.quick ? wanted / 100 : wanted;
  const passages = await readPassages(context, model, LONGEST, (all) => countTokens(all) >= least);
  const tokens = countTokens(passages);
  const [folder, scratch] = [await checkpointFolder(model), await scratchFolder(context)];
  const notes = join(scratch, 'notes.jsonl');
  await writeFile(
    notes,
    passages.map(({ text }, i) => `${JSON.stringify({ id: `n${i}`, text })}\n`),
  );
  const node = await installNode(nodeName);
  await build({ root: ROOT, configFile: join(ROOT, 'vite.node.config.ts') });

  const python = await startPython<Embed>(context, EMBED);
  const warm = async (engine: string): Promise<Timed<number[][]>> => {
    await python.prepare(engine, folder, notes);
    await python.embed(1, 2);
    return python.embed(1, SAMPLE);
  };
  const bestBatch = (): Promise<number> =>
    fastestBatch(context, async (batch) => (await python.embed(batch, SAMPLE)).seconds);
  const { value: reference } = await warm('float32');
  if (dtype !== 'float32') await warm(dtype);
  const batch = await bestBatch();
  const running =
    countTokens(passages.slice(0, SAMPLE)) / (await python.embed(batch, SAMPLE)).seconds;
  const onnxDtype = await fastest(
    await onnxDtypes(model, EIGHT_BIT),
    async (each) => (await warm(onnxFile(model, each))).seconds,
  );
  await warm(onnxFile(model, onnxDtype));
  const onnxBatch = await bestBatch();

  const out = (side: string): string => join(scratch, `${side}.jsonl`);
  const env = pythonEnv(context.threads);
  const rate =
    (command: string, ...args: string[]) =>
    async () =>
      tokens / (await timed(() => execute(command, args, { env }))).seconds;
  const script = await pythonCommand(EMBED);
  const flags = ['--model', model, '--device', 'cpu', '--threads', `${context.threads}`];
  const rounds = await alternate(context, 3, {
    ours: rate(node, join(ROOT, 'bin/bedside.js'), 'embed', notes, ...flags, '--out', out('ours')),
    peer: rate(...script, dtype, folder, notes, out('peer'), `${batch}`),
    onnx: rate(...script, onnxFile(model, onnxDtype), folder, notes, out('onnx'), `${onnxBatch}`),
  });

  const accuracy: Record<string, unknown> = { measure: 'worst cosine with f32 Transformers' };
  for (const side of Object.keys(rounds)) {
    const lines = (await readFile(out(side), 'utf8')).trim().split('\n');
    const vectors = lines.map((line) => (JSON.parse(line) as { embedding: number[] }).embedding);
    accuracy[side] = worstCosine(vectors, reference);
  }
  return {
    ...medians(rounds),
    node: (await execute(node, ['--version'])).stdout.trim(),
    work: { texts: passages.length, tokens, threads: context.threads },
    peerSettings: { dtype, batch, attention: 'sdpa' },
    peerWithoutStartUp: running,
    onnxRuntimeInt8: { rate: median(rounds.onnx), dtype: onnxDtype, batch: onnxBatch },
    accuracy,
  };
}
