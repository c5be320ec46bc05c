/** The scripts that drive the built product. They find it from their own paths, so they stay out of the bundle. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BENCH } from '../harness/paths.ts';

export const deploy = await load<typeof import('../deploy/common.js')>('deploy/common.js');

/** The first call starts the app's server and Chromium. */
export function tab(): Promise<typeof import('../harness/app.js')> {
  return load('harness/app.js');
}

function load<T>(path: string): Promise<T> {
  return import(pathToFileURL(join(BENCH, path)).href);
}
