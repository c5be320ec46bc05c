/** To evaluate in an engine's worker: its next batch asks for more memory than there is. */
export function runOutOfMemoryOnce() {
  const { kernels } = globalThis._tfengine.backend;
  kernels.pool = () => {
    delete kernels.pool;
    new ArrayBuffer(2 ** 34);
  };
}
