import { z } from 'zod';

export type Json = z.core.JSONSchema.JSONSchema;

/** A file has no form in JSON, so an option that takes one has only its title and description. */
export function jsonOf(option: z.core.$ZodType): Json {
  return z.toJSONSchema(option, { io: 'input', unrepresentable: 'any' });
}

/** Whether it is a list whose items may hold commas. */
export function isTextList(json: Json): boolean {
  return json.type === 'array' && json.format === 'text';
}

/** Reads `a=1` or `a=1, b=2`. A value may hold commas. Undefined for any other text. */
export function readPairs(text: string): Record<string, string> | undefined {
  const pairs = text.split(/,(?=[^,=]*=)/).map((pair) => /^\s*([^=]*?)\s*=(.*)$/s.exec(pair));
  if (!pairs.every((pair): pair is RegExpExecArray => Boolean(pair?.[1]))) return undefined;
  return Object.fromEntries(pairs.map(([, name, value]) => [name, value.trim()]));
}

/** A value as it would be typed. */
export function showValue(value: unknown = ''): string {
  if (typeof value !== 'object' || !value || Array.isArray(value)) return String(value);
  return Object.entries(value)
    .map((pair) => pair.join('='))
    .join(',');
}

/** What an option takes, in words that can follow "It must be". */
export function describeValues(json: Json): string {
  if (json.type === 'object') return 'one or more of NAME=VALUE, with commas between';
  if (isTextList(json)) return 'some text';
  if (json.type === 'array') {
    return `a list with commas, each ${describeValues(json.items as Json)}`;
  }
  if (json.enum) return `one of ${json.enum.join(', ')}`;
  if (json.format === 'date') return 'a date such as 2024-03-09';
  if (json.type === 'string') return 'a name';
  return [
    json.type === 'integer' ? 'a whole number' : 'a number',
    json.minimum !== undefined && `from ${json.minimum}`,
    json.exclusiveMinimum !== undefined && `above ${json.exclusiveMinimum}`,
    (json.maximum ?? Infinity) < Number.MAX_SAFE_INTEGER && `up to ${json.maximum}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** An option's name on the command line, without the dashes in front. */
export function flagName(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
