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

const POWERS: Record<string, number> = { K: 3, M: 6, B: 9, T: 12 };

/** An option of the format `large` may end in a letter, as in 7B. NaN for any other text. */
export function readNumber({ format }: Json, text: string): number {
  const [, digits, letter] = /^([\d.]+)\s*([KMBT])$/.exec(text.toUpperCase()) ?? [];
  return Number(format === 'large' && letter ? `${digits}e${POWERS[letter]}` : text);
}

/** As `readNumber` reads it back, with no digit lost. */
export function showLarge(value: number): string {
  if (value >= 1e15) return value.toExponential().replace('+', '');
  const [letter, power] = Object.entries(POWERS).findLast(([, each]) => value >= 10 ** each) ?? [];
  return power ? `${value / 10 ** power}${letter}` : String(value);
}

/** A value as it would be typed. */
export function showValue(value: unknown = ''): string {
  if (typeof value !== 'object' || !value || Array.isArray(value)) return String(value);
  return Object.entries(value)
    .map((pair) => pair.join('='))
    .join(',');
}

export function showValueOf({ format }: Json, value: unknown): string {
  return format === 'large' && typeof value === 'number' ? showLarge(value) : showValue(value);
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
    json.format === 'large' && '(which may end in K, M, B or T)',
    json.minimum !== undefined && `from ${showValueOf(json, json.minimum)}`,
    json.exclusiveMinimum !== undefined && `above ${showValueOf(json, json.exclusiveMinimum)}`,
    (json.maximum ?? Infinity) < Number.MAX_SAFE_INTEGER &&
      `up to ${showValueOf(json, json.maximum)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** An option's name on the command line, without the dashes in front. */
export function flagName(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
