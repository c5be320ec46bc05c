/** The packs that come with Bedside. A language model wrote their phrases. */
import type { DataFile } from '../../data/table.ts';
import { UserError } from '../../errors.ts';
import { parseJson } from '../../json.ts';
import { parsePack, type Pack } from './pack.ts';

const PACKS = {
  breast: () => import('./packs/breast.json'),
  endometrial: () => import('./packs/endometrial.json'),
  lung: () => import('./packs/lung.json'),
  tnm: () => import('./packs/tnm.json'),
  haematology: () => import('./packs/haematology.json'),
};

export type PackName = keyof typeof PACKS;

export const PACK_NAMES = Object.keys(PACKS) as [PackName, ...PackName[]];

const MOST_BYTES = 2 ** 22;

export async function openPack(pack: PackName | DataFile): Promise<Pack> {
  if (typeof pack === 'string') return parsePack((await PACKS[pack]()).default, `the ${pack} pack`);
  if (pack.blob.size > MOST_BYTES) {
    throw new UserError(
      `${pack.name} is over the limit of 4 MB for a pack; choose a pack's JSON file.`,
    );
  }
  // The first screen lists the packs, and should not load the tables of encodings.
  const { wholeText } = await import('../../data/decode.ts');
  const json = parseJson(await wholeText(pack));
  if (json === undefined) {
    throw new UserError(
      `${pack.name} is not valid JSON; look for a comment, a comma before a closing bracket, or a missing quote.`,
    );
  }
  return parsePack(json, pack.name);
}
