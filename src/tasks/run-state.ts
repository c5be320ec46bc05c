/** What an unfinished run needs in order to go on. Like a saved model, it holds nothing of any note. */
import { UserError } from '../errors.ts';
import { isDataFile } from '../file-options.ts';
import { mix } from '../random.ts';
import type { LoopState } from '../train/loop.ts';

const FORMAT_VERSION = 1;

export interface RunState {
  readonly formatVersion: number;
  /** Of the notes, the options and the base model. */
  readonly fingerprint: number;
  /** How long the run had taken. */
  readonly seconds: number;
  /** How many it was to take in all. */
  readonly steps: number;
  readonly loop: LoopState;
}

export type RunIdentity = Pick<RunState, 'formatVersion' | 'fingerprint'>;

/** @param inputs Everything that the steps depend on, in pieces that JSON can write. */
export function identifyRun(inputs: readonly unknown[]): RunIdentity {
  let fingerprint = 0;
  for (const input of inputs) {
    const json = JSON.stringify(input, namingFiles);
    for (let i = 0; i < json.length; i++) fingerprint = mix(fingerprint ^ json.charCodeAt(i));
  }
  return { formatVersion: FORMAT_VERSION, fingerprint };
}

function namingFiles(_key: string, value: unknown): unknown {
  return isDataFile(value) ? [value.name, value.blob.size] : value;
}

export function checkResumable(state: RunState, identity: RunIdentity): void {
  if (state.formatVersion !== identity.formatVersion) {
    throw new UserError('The unfinished run is from another version of Bedside; start it afresh.');
  }
  if (state.fingerprint !== identity.fingerprint) {
    throw new UserError(
      'The unfinished run had other notes, options or base weights; use the same ones, or start afresh.',
    );
  }
}
