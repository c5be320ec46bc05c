/** The checkpoints that are measured. Every side reads Bedside's copy, or an ONNX form of it. */
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CONFIG_FILE, DEFAULT_CHECKPOINT } from '../../src/model/source.ts';
import { cacheCheckpoint } from '../../src/node/hub/cache.ts';
import { requestFile } from '../../src/node/hub/client.ts';
import { run } from './commands.ts';
import { CACHE } from './paths.ts';
import { pythonCommand, pythonEnv } from './python.ts';
import { say } from './row.ts';

export const MINILM = DEFAULT_CHECKPOINT;
export const DISTILBERT = 'distilbert/distilbert-base-uncased';
export const BERT_BASE = 'google-bert/bert-base-uncased';
export const ROBERTA = 'FacebookAI/roberta-base';

export const ONNX_MODELS = join(CACHE, 'onnx');
/** By Transformers.js's name for each precision. */
const ONNX_FILES = {
  fp32: 'model.onnx',
  fp16: 'model_fp16.onnx',
  q8: 'model_quantized.onnx',
  int8: 'model_int8.onnx',
  uint8: 'model_uint8.onnx',
};
export type Dtype = keyof typeof ONNX_FILES;
export const EIGHT_BIT: readonly Dtype[] = ['q8', 'int8', 'uint8'];

const TOKENIZER_SETTINGS = 'tokenizer_config.json';
const MINILM_ONNX = 'Xenova/all-MiniLM-L6-v2';
const EXPORTER = { file: 'export_onnx.py', packages: ['transformers', 'onnx', 'onnxruntime'] };

export async function checkpointFolder(model: string): Promise<string> {
  return (await cacheCheckpoint(model)).folder;
}

export function onnxFile(model: string, dtype: Dtype): string {
  return join(ONNX_MODELS, model, 'onnx', ONNX_FILES[dtype]);
}

/** Those of `wanted` that the model comes in. */
export async function onnxDtypes(model: string, wanted: readonly Dtype[]): Promise<Dtype[]> {
  if (!existsSync(join(ONNX_MODELS, model))) await makeOnnxFolder(model);
  return wanted.filter((dtype) => existsSync(onnxFile(model, dtype)));
}

async function makeOnnxFolder(model: string): Promise<void> {
  say(`  preparing ${model} for ONNX Runtime`);
  const source = await checkpointFolder(model);
  const part = join(ONNX_MODELS, `${model}.part`);
  await rm(part, { recursive: true, force: true });
  await mkdir(join(part, 'onnx'), { recursive: true });
  for (const file of [CONFIG_FILE, 'tokenizer.json']) {
    await copyFile(join(source, file), join(part, file));
  }
  // Transformers.js cannot pad a batch unless the settings name the token, which bert-base's do not.
  const settings = JSON.parse(await readFile(join(source, TOKENIZER_SETTINGS), 'utf8')) as object;
  await writeFile(
    join(part, TOKENIZER_SETTINGS),
    JSON.stringify({ pad_token: '[PAD]', ...settings }),
  );
  if (model === MINILM) {
    await download(join(part, 'onnx'));
  } else {
    const [python, script] = await pythonCommand(EXPORTER);
    await run(python, [script, source, join(part, 'onnx')], { env: pythonEnv(1) });
  }
  await rename(part, join(ONNX_MODELS, model));
}

async function download(folder: string): Promise<void> {
  for (const [dtype, file] of Object.entries(ONNX_FILES)) {
    try {
      await writeFile(
        join(folder, file),
        (await requestFile(MINILM_ONNX, `onnx/${file}`, 0)).bytes,
      );
    } catch (error) {
      // A mirror may hold only the two usual files.
      if (['fp32', 'q8'].includes(dtype) || !String(error).includes('HTTP 404')) throw error;
      say(`  the Hub has no ${file}`);
    }
  }
}
