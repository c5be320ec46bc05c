import { UserError } from '../../errors.ts';
import { PEFT_KINDS } from '../../model/adapters/peft-config.ts';
import { flagName } from '../../option-values.ts';
import { baseOf, peftSettings } from '../../tasks/exchange/peft-files.ts';
import type { ModelFiles } from '../../tasks/types.ts';
import { readPeft } from '../exchange.ts';

const FIXED = ['rank', 'alpha', 'modules', 'layers', 'promptLength'];

/** Reads `--adapter`, and fills in the method and the base model that it calls for. */
export async function readStartingAdapter(
  folder: string,
  options: { method?: string; model?: string },
): Promise<ModelFiles> {
  const fixed = FIXED.find((option) => option in options);
  if (fixed) throw new UserError(`The adapter fixes --${flagName(fixed)}; leave that out.`);
  const files = await readPeft(folder);
  const settings = peftSettings(files);
  options.method ??= PEFT_KINDS[settings.peft_type];
  options.model = baseOf(settings, options.model);
  return files;
}
