import type { Heads } from '../architectures/heads.ts';
import type { Checkpoint } from '../checkpoint.ts';
import { settingReader } from '../config.ts';

/** What the parts of a checkpoint's heads would be named, whether or not it has them. */
export function headsOf({ config, source }: Pick<Checkpoint, 'config' | 'source'>): Heads {
  return config.architecture.heads(config, settingReader(config, source.name));
}
