/** Set by `scripts/kernels-plugin.ts`. */
declare const ROUND_TO_BYTES: i32;
