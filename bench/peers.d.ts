/** As much of each peer as the harness uses, so that it type-checks without them installed. */

declare module '@huggingface/transformers' {
  export const env: {
    version: string;
    fetch(address: string): Promise<Response>;
    allowLocalModels: boolean;
    allowRemoteModels: boolean;
    localModelPath: string;
    backends: { onnx: { wasm: { numThreads: number; wasmPaths: { mjs: string; wasm: string } } } };
  };

  export interface Extractor {
    (
      texts: string[],
      options: { pooling: 'mean'; normalize: boolean },
    ): Promise<{ tolist(): number[][] }>;
    tokenizer: { encode(text: string): number[] };
    dispose(): Promise<void>;
  }

  export function pipeline(
    task: 'feature-extraction',
    model: string,
    options: { dtype: string; device: string },
  ): Promise<Extractor>;
}

declare module '@huggingface/tokenizers' {
  export class Tokenizer {
    constructor(tokenizer: unknown, config: unknown);
    encode(text: string, options: { add_special_tokens: boolean }): { ids: number[] };
  }
}

declare module 'onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js' {
  const root: { onnx: { ModelProto: { encode(model: object): { finish(): Uint8Array } } } };
  export default root;
}
