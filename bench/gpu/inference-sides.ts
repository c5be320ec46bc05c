/** Both sides of `webgpu-inference` on Dawn. Each runs in a process of its own. */
import { readFile } from 'node:fs/promises';
import type { Extractor } from '@huggingface/transformers';
import { Engine } from '../../src/tasks/engine.ts';
import type { DeviceHost } from '../../src/tensor/host.ts';
import { extract } from '../shared/extract.ts';
import { timed, type Timed } from '../shared/timed.ts';
import { randomOnnx, type Dtype } from './onnx-graph.ts';
import { jsonFiles, randomCheckpoint, type RandomModel } from './random-model.ts';
import { RUNTIME } from './runtime.ts';

export interface InferenceSides {
  openEngine(model: RandomModel): Promise<void>;
  embedOurs(texts: string[]): Promise<Timed<number[][]>>;
  openTransformers(model: RandomModel, dtype: Dtype): Promise<void>;
  embedPeer(texts: string[], batch: number): Promise<Timed<number[][]>>;
}

export function inferenceSides(host: DeviceHost): InferenceSides {
  let embed: (texts: string[]) => Promise<Float32Array[]>;
  let extractor: Extractor;
  return {
    async openEngine(model) {
      const checkpoint = async (): Promise<ReturnType<typeof randomCheckpoint>> =>
        randomCheckpoint(model);
      const engine = await Engine.open({ ...host, checkpoint }, { device: 'webgpu' });
      embed = (texts) => engine.embed(texts, model);
    },
    async embedOurs(texts) {
      const { seconds, value } = await timed(() => embed(texts));
      return { seconds, value: value.map((vector) => Array.from(vector)) };
    },

    async openTransformers(model, dtype) {
      await host.gpu();
      copySharedUploads();
      // This is its browser build, which would otherwise see Node and look for the native runtime.
      Object.defineProperty(process, 'release', { value: {} });
      const { env, pipeline } = await import('@huggingface/transformers');
      const files = new Map<string, BodyInit>(Object.entries(jsonFiles(model)));
      files.set(
        dtype === 'fp16' ? 'model_fp16.onnx' : 'model.onnx',
        randomOnnx(model, dtype).slice(),
      );
      env.fetch = async (address) => {
        const body = files.get(address.slice(address.lastIndexOf('/') + 1));
        return new Response(body, { status: body ? 200 : 404 });
      };
      Object.assign(env, { allowLocalModels: true, allowRemoteModels: false });
      const beside = (ending: string): URL => new URL(`${RUNTIME}.${ending}`, import.meta.url);
      Object.assign(env.backends.onnx.wasm, {
        numThreads: 1,
        wasmPaths: { mjs: beside('mjs').href },
        wasmBinary: await readFile(beside('wasm')),
      });
      extractor = await pipeline('feature-extraction', model, { dtype, device: 'webgpu' });
    },
    embedPeer: (texts, batch) => extract(extractor, texts, batch),
  };
}

/** Dawn's Node binding (0.6.2) crashes on a view of shared memory, which is all that the peer has. */
function copySharedUploads(): void {
  const { writeBuffer } = GPUQueue.prototype;
  GPUQueue.prototype.writeBuffer = function (...args: unknown[]) {
    const copied = args.map((arg) =>
      arg instanceof Uint8Array && arg.buffer instanceof SharedArrayBuffer ? arg.slice() : arg,
    );
    return Reflect.apply(writeBuffer, this, copied);
  };
}
