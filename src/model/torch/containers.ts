/** The two ways in which `torch.save` lays out a pickle and the storages that it refers to. */
import type { Bytes } from '../../data/table.ts';
import { UserError } from '../../errors.ts';
import { brokenFileError, readBytes } from '../tensor-file.ts';
import { StateRules, type Storage } from './state.ts';
import { isPickle, Unpickler } from './unpickle.ts';
import { isZip, listZip, type ZipRecord } from './zip.ts';

export interface Container {
  readonly state: unknown;
  /** Where a storage's bytes are in the file. */
  start(storage: Storage): Promise<number>;
}

/** A tensor takes about 250 bytes of it. */
const MAX_PICKLE_BYTES = 4 * 2 ** 20;
const LEGACY_MAGIC = Number(0x1950a86a20f9469cfc6cn);
const LEGACY_VERSION = 1001;
const NOT_TORCH = 'is not a PyTorch weights file';

export async function openContainer(file: Bytes, name: string): Promise<Container> {
  const start = await readBytes(file, 0, 4);
  if (isZip(start)) return openZip(file, name);
  if (isPickle(start)) return openLegacy(file, name);
  throw brokenFileError(name, file.size < 4 ? 'is cut off' : NOT_TORCH);
}

/** Since PyTorch 1.6: one folder that holds `data.pkl`, and `data/KEY` for each storage. */
async function openZip(file: Bytes, name: string): Promise<Container> {
  const records = await listZip(file, name);
  const [folder] = [...records.keys()].at(0)?.split('/') ?? [];
  const read = async (path: string): Promise<DataView | undefined> => {
    const record = records.get(`${folder}/${path}`);
    return record && readBytes(file, await record.start(), Math.min(record.size, MAX_PICKLE_BYTES));
  };
  const [pickle, byteOrder] = await Promise.all([read('data.pkl'), read('byteorder')]);
  if (!pickle) throw brokenFileError(name, NOT_TORCH);
  if (new TextDecoder().decode(byteOrder) === 'big') {
    throw new UserError(`${name} has big-endian numbers; use a copy saved as safetensors.`);
  }
  const rules = new StateRules();
  const state = new Unpickler(pickle, rules, name).load();

  const recordOf = (storage: Storage): ZipRecord => {
    const record = records.get(`${folder}/data/${storage.key}`);
    if (record?.size !== storage.byteLength) throw brokenFileError(name, 'is damaged');
    return record;
  };
  rules.storages.forEach(recordOf);
  return { state, start: (storage) => recordOf(storage).start() };
}

/**
 * Before that, five pickles: a magic number, a version, the system's details, the state and the
 * storages' keys. The storages follow in that order, each after its length in 8 bytes.
 */
async function openLegacy(file: Bytes, name: string): Promise<Container> {
  const damaged = (): Error => brokenFileError(name, 'is damaged');
  const rules = new StateRules();
  const pickles = new Unpickler(await readBytes(file, 0, MAX_PICKLE_BYTES), rules, name);
  if (pickles.load() !== LEGACY_MAGIC || pickles.load() !== LEGACY_VERSION) {
    throw brokenFileError(name, NOT_TORCH);
  }
  const [, state, keys] = [pickles.load(), pickles.load(), pickles.load()];
  if (!Array.isArray(keys)) throw damaged();

  const starts = new Map<Storage, number>();
  let end = pickles.position;
  for (const key of keys) {
    const storage = rules.storages.get(key);
    if (!storage) throw damaged();
    starts.set(storage, end + 8);
    end += 8 + storage.byteLength;
  }
  const startOf = (storage: Storage): number => {
    const start = starts.get(storage);
    if (start === undefined) throw damaged();
    return start;
  };
  rules.storages.forEach(startOf);
  if (end > file.size) throw brokenFileError(name, 'is cut off');
  return {
    state,
    async start(storage) {
      const start = startOf(storage);
      const length = (await readBytes(file, start - 8, 8)).getBigUint64(0, true);
      if (length !== BigInt(storage.length)) throw damaged();
      return start;
    },
  };
}
