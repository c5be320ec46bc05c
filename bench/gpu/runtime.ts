/** The build of ONNX Runtime Web that has WebGPU. Its .mjs and .wasm lie beside the bundled script. */
export const RUNTIME = 'ort-wasm-simd-threaded.asyncify';
