/** The two builds of `wasm/`, in base64, from `scripts/kernels-plugin.ts`. */
declare module 'virtual:kernels' {
  export const plain: string;
  export const relaxed: string;
}
