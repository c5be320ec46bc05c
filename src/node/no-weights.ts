import { UserError } from '../errors.ts';
import { WEIGHTS_FILE } from '../model/source.ts';

export const PICKLE_FILE = 'pytorch_model.bin';

export function noWeightsError(name: string, hasPickle: boolean): UserError {
  return new UserError(
    hasPickle
      ? `${name} has its weights only as ${PICKLE_FILE}, which Bedside cannot read; convert them to ${WEIGHTS_FILE} or choose another model.`
      : `${name} has no ${WEIGHTS_FILE}; choose a model that has its weights in that one file.`,
  );
}
