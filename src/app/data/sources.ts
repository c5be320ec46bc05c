/** Turns what the user picks or drops into one file or one folder. Nothing is read here. */
import { count } from '../../count.ts';
import type { DataFile, DataSource } from '../../data/read.ts';

/** A lone folder's own name comes off its files' paths, since it is not a label. */
function gather(files: DataFile[], tops: readonly string[]): DataSource {
  if (tops.length > 1) return { name: `the ${count(files.length, 'file')}`, files };
  const [name] = tops;
  if (files[0]?.name === name) return files[0];
  return {
    name,
    files: files.map((file) => ({ ...file, name: file.name.slice(name.length + 1) })),
  };
}

export function pickedSource(picked: readonly File[]): DataSource {
  const files = picked.map((blob) => ({ name: blob.webkitRelativePath || blob.name, blob }));
  const folder = picked[0].webkitRelativePath.split('/')[0];
  return gather(files, folder ? [folder] : files.map(({ name }) => name));
}

async function filesUnder(entry: FileSystemEntry): Promise<DataFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    return [{ name: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: DataFile[][] = [];
  // Each call gives only a batch.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

/** Call it during the drop event: afterwards the browser empties `transfer`. */
export async function droppedSource(transfer: DataTransfer): Promise<DataSource> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.every(({ isFile }) => isFile)) return pickedSource([...transfer.files]);
  const files = await Promise.all(entries.map(filesUnder));
  return gather(
    files.flat(),
    entries.map(({ name }) => name),
  );
}
