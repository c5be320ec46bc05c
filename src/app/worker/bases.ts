/** Finds base models: in browser storage, through the local server, or in a picked folder. */
import { UserError } from '../../errors.ts';
import { readConfig, type Config } from '../../model/config.ts';
import { SafetensorsFile } from '../../model/safetensors.ts';
import {
  CHECKPOINT_FILES,
  CONFIG_FILE,
  WEIGHTS_FILE,
  type CheckpointSource,
} from '../../model/source.ts';
import { loadTokenizer } from '../../model/tokenizer.ts';
import { findCheckpoint, saveCheckpoint, type CheckpointFiles } from '../../store/checkpoints.ts';
import { StorageFullError } from '../../store/database.ts';
import type { CheckpointServer } from './checkpoint-server.ts';
import { isMissingBase, type BaseStatus, type JobMonitor } from './protocol.ts';

/** Refuses files that could never load, so that they do not get stored. */
async function checkAndHash(name: string, files: ReadonlyMap<string, Blob>): Promise<string> {
  const required = (file: string): Blob => {
    const blob = files.get(file);
    if (blob) return blob;
    throw new UserError(`${name} has no ${file}; choose a model folder that has one.`);
  };
  readConfig(await required(CONFIG_FILE).text(), name);
  const weights = required(WEIGHTS_FILE);
  await SafetensorsFile.open(weights, `${WEIGHTS_FILE} of ${name}`);
  const digest = await crypto.subtle.digest('SHA-256', await weights.arrayBuffer());
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function toSource({ name, hash, files }: CheckpointFiles): CheckpointSource {
  return { name, hash: async () => hash, open: async (file) => files.get(file) };
}

export class Bases {
  /** Those that storage had no room for, newest first. They serve until the tab closes. */
  private readonly unsaved: CheckpointFiles[] = [];

  constructor(private readonly server: CheckpointServer) {}

  async status(name: string): Promise<BaseStatus> {
    if (await this.find((each) => each.name === name)) return { state: 'stored' };
    try {
      await this.server.ask(name);
      return { state: 'available' };
    } catch (error) {
      if (!isMissingBase(error)) throw error;
      return { state: 'missing', reason: error.message };
    }
  }

  /** Undefined until the base model is stored. */
  async config(name: string): Promise<Config | undefined> {
    const file = (await this.find((each) => each.name === name))?.files.get(CONFIG_FILE);
    return file && readConfig(await file.text(), name);
  }

  /** With `hash`, any stored checkpoint that has those weights will do, whatever its name. */
  async require(name: string, monitor: JobMonitor, hash?: string): Promise<CheckpointFiles> {
    const found =
      (await this.find((each) => each.name === name && each.hash === (hash ?? each.hash))) ??
      (await this.find((each) => each.hash === hash));
    if (found) return found;
    const download = await this.server.download(name, monitor, hash);
    if ((await checkAndHash(name, download.files)) !== download.hash) {
      throw new UserError(`The download of ${name} arrived damaged; try again.`);
    }
    return this.keep({ name, ...download });
  }

  async addFolder(name: string, picked: readonly File[]): Promise<void> {
    const wanted = picked.filter((file) => CHECKPOINT_FILES.includes(file.name));
    const files = new Map(wanted.map((file) => [file.name, file]));
    const checkpoint = { name, hash: await checkAndHash(name, files), files };
    await loadTokenizer(toSource(checkpoint));
    await this.keep(checkpoint);
  }

  private async find(
    matches: (checkpoint: { name: string; hash: string }) => boolean,
  ): Promise<CheckpointFiles | undefined> {
    return this.unsaved.find(matches) ?? findCheckpoint(matches);
  }

  private async keep(checkpoint: CheckpointFiles): Promise<CheckpointFiles> {
    try {
      await saveCheckpoint(checkpoint);
    } catch (error) {
      if (!(error instanceof StorageFullError)) throw error;
      this.unsaved.unshift(checkpoint);
    }
    return checkpoint;
  }
}
