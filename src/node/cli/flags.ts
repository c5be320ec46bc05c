/** Flags made from an options schema, so that an option is declared only once. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import { z } from 'zod';
import { describeValues, flagName, type Json } from '../../option-values.ts';

export type Flags = Record<string, unknown>;

export function addFlags(command: Command, ...schemas: z.ZodObject[]): Command {
  const shape = Object.assign({}, ...schemas.map((schema) => schema.shape)) as z.ZodRawShape;
  for (const [key, field] of Object.entries(shape)) {
    for (const option of optionsFor(key, field)) command.addOption(option);
  }
  return command;
}

/** The flags of every task. Where tasks declare one differently, its help gives each meaning. */
export function addTaskFlags(command: Command, tasks: Record<string, z.ZodObject>): Command {
  const schemas = Object.entries(tasks);
  for (const key of new Set(schemas.flatMap(([, { shape }]) => Object.keys(shape)))) {
    const takers = schemas.filter(([, { shape }]) => key in shape);
    const fields = takers.map(([, { shape }]) => shape[key] as z.ZodType);
    const helps = fields.map((field) => optionsFor(key, field)[0].description);
    const isCommon = takers.length === schemas.length && new Set(helps).size === 1;
    const options = optionsFor(key, ...(fields as [z.ZodType]));
    if (!isCommon) {
      options[0].description = takers.map(([task], i) => `For ${task}: ${helps[i]}`).join(' ');
    }
    for (const option of options) command.addOption(option);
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

/** @param others Other declarations of the option, whose values it takes too. */
function optionsFor(key: string, field: z.core.$ZodType, ...others: z.core.$ZodType[]): Option[] {
  const json = z.toJSONSchema(field, { io: 'input' });
  const name = flagName(key);
  const help = [
    json.description,
    json.type === 'array' && `Give ${describeValues(json)}.`,
    json.default !== undefined && `Default: ${String(json.default)}.`,
  ]
    .filter(Boolean)
    .join(' ');
  if (json.type === 'boolean') {
    return [new Option(`--${name}`, help), new Option(`--no-${name}`, `Turns --${name} off.`)];
  }
  const option = new Option(`--${name} <${placeholder(json)}>`, help).argParser((text) => {
    const parsed = z.safeParse(z.union([field, ...others]), readValue(json, text));
    if (parsed.success) return parsed.data;
    throw new InvalidArgumentError(`It must be ${describeValues(json)}.`);
  });
  return [option];
}

function placeholder(json: Json): string {
  if (json.type === 'array') return 'A,B';
  return (
    json.enum?.join('|') ?? (json.type === 'string' ? (json.format?.toUpperCase() ?? 'NAME') : 'N')
  );
}

function readValue(json: Json, text: string): unknown {
  if (json.type === 'array') {
    return text.split(',').map((item) => readValue(json.items as Json, item.trim()));
  }
  return json.type === 'string' || !text.trim() ? text : Number(text);
}
