/** What tells the built app that it is part of a kit. The page and the service worker read these. */

/** The name of a `<meta>` tag in index.html, whose content is a `KitKind`. */
export const KIT_META = 'bedside-kit';

export type KitKind = 'use' | 'full';

/** The build's list of its own files, as `OfflineFile`s. */
export const APP_FILES = 'app-files.json';
export const SERVICE_WORKER = 'service-worker.js';

/** A file that the service worker keeps. */
export interface OfflineFile {
  readonly url: string;
  readonly revision: string | null;
  /** As in `sha256-BASE64`. */
  readonly integrity?: string;
}
