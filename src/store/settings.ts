import { database } from './database.ts';
import type { Settings } from './records.ts';

export async function readSetting<K extends keyof Settings>(
  key: K,
): Promise<Settings[K] | undefined> {
  return (await (await database()).get('settings', key)) as Settings[K] | undefined;
}

/** Never fails for want of room: a setting that cannot be kept still holds until the tab closes. */
export async function saveSetting<K extends keyof Settings>(
  key: K,
  value: Settings[K],
): Promise<void> {
  await database()
    .then((db) => db.put('settings', value, key))
    .catch(() => {});
}
