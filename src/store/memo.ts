import type { DeviceHost } from '../tensor/host.ts';
import { database } from './database.ts';

export const memo: DeviceHost['memo'] = {
  get: async (key) => (await database()).get('memo', key),
  set: async (key, value) => void (await (await database()).put('memo', value, key)),
};
