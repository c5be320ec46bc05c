/** Turns an options schema into form fields, so that an option is declared only once. */
import type { z } from 'zod';
import { fileChoiceOf } from '../../file-options.ts';
import {
  describeValues,
  isTextList,
  jsonOf,
  readNumber,
  readPairs,
  showValueOf,
  type Json,
} from '../../option-values.ts';

export interface Field {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly kind: 'choice' | 'number' | 'list' | 'text';
  readonly choices: readonly unknown[];
  readonly default: unknown;
  /** The value that typed text stands for. An empty field means the default. */
  parse(text: string): unknown;
  show(value: unknown): string;
  /** Why a value will not do, or undefined if it will. */
  problem(value: unknown): string | undefined;
}

const KINDS: Record<string, Field['kind']> = { number: 'number', integer: 'number', array: 'list' };

/** An option that takes a file has none: the project supplies it. */
export function fieldsOf(schema: z.ZodObject): Field[] {
  const options = Object.entries<z.ZodType>(schema.shape);
  return options
    .filter(([, option]) => !fileChoiceOf(option))
    .map(([name, option]) => {
      const json = jsonOf(option);
      const choices = json.type === 'boolean' ? [true, false] : (json.enum ?? []);
      return {
        name,
        title: json.title ?? name,
        description: json.description ?? '',
        kind: choices.length > 0 ? 'choice' : (KINDS[String(json.type)] ?? 'text'),
        choices,
        default: json.default,
        parse: (text) => parseText(json, choices, text.trim()),
        show: (value) =>
          isTextList(json) && Array.isArray(value) ? value.join(' | ') : showValueOf(json, value),
        problem: (value) =>
          option.safeParse(value).success ? undefined : `It must be ${describeValues(json)}`,
      };
    });
}

/** Those of `values` that one of the fields takes. */
export function validValues(
  fields: readonly Field[],
  values: Record<string, unknown>,
): Record<string, unknown> {
  const set = fields.filter(
    ({ name, problem }) => values[name] !== undefined && !problem(values[name]),
  );
  return Object.fromEntries(set.map(({ name }) => [name, values[name]]));
}

function parseText(json: Json, choices: readonly unknown[], text: string): unknown {
  if (text === '') return undefined;
  if (choices.length > 0) return choices.find((choice) => String(choice) === text);
  if (json.type === 'object') return readPairs(text) ?? text;
  if (json.type === 'array') {
    // Only free text can have spaces within an item.
    const items = text.split(isTextList(json) ? '|' : (json.items as Json).enum ? /[\s,]/ : ',');
    return items.flatMap((item) => item.trim() || []);
  }
  // Text that is no number stays text, so that the field shows it again beside the complaint.
  const number = readNumber(json, text);
  return KINDS[String(json.type)] === 'number' && Number.isFinite(number) ? number : text;
}
