/** Where no service worker holds the app, an update takes away the files that an open tab may yet ask for. */
import { UserError } from '../errors.ts';

export function notFetchedError(): UserError {
  return new UserError(
    'Part of the app could not be fetched, as happens when Bedside has been updated; check the connection, then reload.',
  );
}

/** Only the wording tells: Chromium's and Firefox's, Safari's, and Vite's for a style sheet. */
const FAILED_IMPORT =
  /dynamically imported module|Importing a module script failed|Unable to preload CSS/;

export function isFailedImport(error: unknown): boolean {
  return error instanceof Error && FAILED_IMPORT.test(error.message);
}
