/** Misuses of a loaded model. Safe to import without TensorFlow.js. */
import { anyOf } from '../count.ts';
import { UserError } from '../errors.ts';

export function otherTaskError(task: string, wanted: readonly string[]): UserError {
  return new UserError(`This is a ${task} model; choose one trained for ${anyOf(wanted)}.`);
}

export function disposedError(): UserError {
  return new UserError('The model has been disposed; load it again.');
}
