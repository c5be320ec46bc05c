/** Transformers.js, on ONNX Runtime Web. */
import { env, pipeline, type Extractor } from '@huggingface/transformers';
import { expose } from 'comlink';
import { extract } from '../shared/extract.ts';
import type { Timed } from '../shared/timed.ts';

export interface PeerSetting {
  readonly dtype: string;
  /** Which build of ONNX Runtime. Transformers.js takes asyncify unless told, and WebGPU needs it. */
  readonly runtime: 'plain' | 'asyncify';
  readonly device: 'wasm' | 'webgpu';
}

let threadsStarted = 1;
self.Worker = class extends Worker {
  constructor(...args: ConstructorParameters<typeof Worker>) {
    super(...args);
    threadsStarted++;
  }
};

let extractor: Extractor;

const worker = {
  async open(
    model: string,
    { runtime, ...options }: PeerSetting,
    threads: number,
  ): Promise<string> {
    env.allowRemoteModels = false;
    env.allowLocalModels = true;
    env.localModelPath = '/models/';
    const { wasm } = env.backends.onnx;
    const path = `${location.origin}/ort/ort-wasm-simd-threaded${runtime === 'plain' ? '' : `.${runtime}`}`;
    wasm.wasmPaths = { mjs: `${path}.mjs`, wasm: `${path}.wasm` };
    wasm.numThreads = threads;
    extractor = await pipeline('feature-extraction', model, options);
    if (wasm.numThreads !== threads || threadsStarted !== threads) {
      throw new Error(`Transformers.js has ${threadsStarted} threads, not ${threads}.`);
    }
    return env.version;
  },

  tokenize: (texts: string[]): number[][] => texts.map((text) => extractor.tokenizer.encode(text)),

  embed: (texts: string[], batch: number): Promise<Timed<number[][]>> =>
    extract(extractor, texts, batch),
};

export type TransformersWorker = typeof worker;
expose(worker);
