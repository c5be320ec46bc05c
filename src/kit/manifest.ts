/** kit.json, the description of a kit. */
import { z } from 'zod';
import { UserError } from '../errors.ts';
import { parseJson } from '../json.ts';

export const KIT_FILE = 'kit.json';
export const KIT_FORMAT = 1;

/** Stands for a file among a model's options. */
export const keptFile = z.strictObject({ name: z.string(), kitFile: z.string() });

const kitManifest = z.object({
  formatVersion: z.int().min(1),
  /** The version that made it. */
  bedside: z.string(),
  full: z.boolean(),
  models: z.array(
    z.object({
      name: z.string(),
      task: z.string(),
      file: z.string(),
      card: z.string(),
      /** In place of the saved ones, as `predict` takes them. */
      options: z.record(z.string(), z.unknown()),
    }),
  ),
  bases: z.array(z.object({ name: z.string(), hash: z.string(), rounded: z.boolean() })),
  /** The SHA-256 of each file under `models/`. */
  checksums: z.record(z.string(), z.string()),
});

export type KitManifest = z.output<typeof kitManifest>;

export function readKitManifest(text: string): KitManifest {
  const json = parseJson(text);
  const header = kitManifest.pick({ formatVersion: true }).safeParse(json).data;
  if (header && header.formatVersion > KIT_FORMAT) {
    throw new UserError('This kit was made by a newer Bedside; copy the whole of it again.');
  }
  const manifest = kitManifest.safeParse(json).data;
  if (manifest) return manifest;
  throw changedError(KIT_FILE);
}

export function changedError(file: string): UserError {
  return new UserError(
    `${file} is missing from this kit, or has been changed; ask whoever runs this site to copy the kit again.`,
  );
}
