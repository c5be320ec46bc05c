import { resolve } from 'node:path';
import envPaths from 'env-paths';

/** Where downloaded checkpoints are kept: the user's own cache folder, unless BEDSIDE_CACHE is set. */
export function cacheFolder(): string {
  return resolve(process.env.BEDSIDE_CACHE || envPaths('bedside', { suffix: '' }).cache);
}
