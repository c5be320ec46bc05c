/** Flags made from an options schema, so that an option is declared only once. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import { z } from 'zod';

export type Flags = Record<string, unknown>;

export function addFlags(command: Command, ...schemas: z.ZodObject[]): Command {
  const shape = Object.assign({}, ...schemas.map((schema) => schema.shape)) as z.ZodRawShape;
  for (const [key, field] of Object.entries(shape)) {
    for (const option of optionsFor(key, field)) command.addOption(option);
  }
  return command;
}

/** The flags that were given and that `schema` declares. Defaults are left to the schema. */
export function pickFlags<Schema extends z.ZodObject>(
  schema: Schema,
  flags: Flags,
): z.input<Schema> {
  const given = Object.entries(flags).filter(([key]) => key in schema.shape);
  return Object.fromEntries(given) as z.input<Schema>;
}

function optionsFor(key: string, field: z.core.$ZodType): Option[] {
  const json = z.toJSONSchema(field, { io: 'input' });
  const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const help = [json.description, json.default !== undefined && `Default: ${String(json.default)}.`]
    .filter(Boolean)
    .join(' ');
  if (json.type === 'boolean') {
    return [new Option(`--${name}`, help), new Option(`--no-${name}`, `Turns --${name} off.`)];
  }
  const isNumber = json.type === 'integer' || json.type === 'number';
  const value = json.enum?.join('|') ?? (isNumber ? 'N' : 'NAME');
  const option = new Option(`--${name} <${value}>`, help).argParser((text) => {
    const parsed = z.safeParse(field, isNumber && text.trim() ? Number(text) : text);
    if (parsed.success) return parsed.data;
    throw new InvalidArgumentError(`It must be ${describeValues(json)}.`);
  });
  return [option];
}

function describeValues(json: z.core.JSONSchema.JSONSchema): string {
  if (json.enum) return `one of ${json.enum.join(', ')}`;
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
