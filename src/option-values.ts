import type { z } from 'zod';

export type Json = z.core.JSONSchema.JSONSchema;

/** What an option takes, in words that can follow "It must be". */
export function describeValues(json: Json): string {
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
