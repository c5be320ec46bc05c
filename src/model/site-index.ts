/**
 * How a site offers base models to the app, whether `bedside app` or a static host serves it:
 *
 *     checkpoints/index.json         a SiteIndex
 *     checkpoints/NAME/index.json    a CheckpointIndex
 *     checkpoints/NAME/FILE          an ordinary model folder
 */
import { z } from 'zod';

export const SITE_CHECKPOINTS = 'checkpoints';
export const INDEX_FILE = 'index.json';

export const siteIndex = z.object({
  formatVersion: z.literal(1),
  /** Whether the site fetches any other model from the Hub, when asked for its index. */
  hub: z.boolean(),
  models: z.array(z.object({ name: z.string(), bytes: z.int(), hash: z.string().optional() })),
});

export const checkpointIndex = z.object({
  formatVersion: z.literal(1),
  /** The SHA-256 of the weights. */
  hash: z.string(),
  /** Each file's size in bytes. */
  files: z.record(z.string(), z.int()),
  /** The SHA-256 of files beside the weights. */
  checksums: z.record(z.string(), z.string()).optional(),
});

export type SiteIndex = z.output<typeof siteIndex>;
export type CheckpointIndex = z.output<typeof checkpointIndex>;

export function totalBytes(files: CheckpointIndex['files']): number {
  return Object.values(files).reduce((sum, size) => sum + size, 0);
}
