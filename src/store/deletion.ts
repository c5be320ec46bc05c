/** Takes projects off the computer, with all that was made from their notes. */
import { basesAdaptedTo } from './adapted-bases.ts';
import { deleteCheckpoint } from './checkpoints.ts';
import { ALL_STORES, database, transact, under } from './database.ts';
import { deleteHome, homeOf, idsWithHomes, writeAtHome } from './homes.ts';

async function deleteAdaptedBases(id: string): Promise<void> {
  for (const { name, hash } of await basesAdaptedTo(id)) await deleteCheckpoint(name, hash);
}

export async function deleteProject(id: string): Promise<void> {
  // First, so that a tab that closes halfway leaves a project to delete again.
  await deleteAdaptedBases(id);
  if ((await homeOf(id)) === (await database())) {
    await writeAtHome(id, 'this change', (transaction) => [
      transaction.objectStore('projects').delete(id),
      transaction.objectStore('records').delete(under(id)),
    ]);
  } else await deleteHome(id);
  // Another tab may have stored one meanwhile.
  await deleteAdaptedBases(id);
}

export async function deleteEverything(): Promise<void> {
  // It refuses if the projects are a newer Bedside's.
  await database();
  await Promise.all((await idsWithHomes()).map(deleteHome));
  await transact(database(), ALL_STORES, 'this change', (transaction) =>
    ALL_STORES.map((store) => transaction.objectStore(store).clear()),
  );
}
