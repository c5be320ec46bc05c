import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** This code runs from its bundle, in bench/dist/harness. */
export const BENCH = fileURLToPath(new URL('../..', import.meta.url));
export const ROOT = join(BENCH, '..');
/** What the peers need besides their packages, kept between runs. */
export const CACHE = join(BENCH, 'dist', 'cache');
