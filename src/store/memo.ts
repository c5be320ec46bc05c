import type { DeviceHost } from '../tensor/host.ts';
import { database } from './database.ts';

export const memo: DeviceHost['memo'] = {
  get: async (key) => (await database()).get('memo', key),
  async set(key, value) {
    // A memo only saves time, so full storage must not keep the device from opening.
    await database()
      .then((db) => db.put('memo', value, key))
      .catch(() => {});
  },
};
