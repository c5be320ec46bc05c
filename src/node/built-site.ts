import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { UserError } from '../errors.ts';

/** The folder of the built app. */
export function builtSite(): string {
  try {
    return dirname(createRequire(import.meta.url).resolve('#app'));
  } catch {
    throw new UserError('The app has not been built; run "npm run build" in its folder.');
  }
}
