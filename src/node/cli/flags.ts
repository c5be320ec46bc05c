/** Flags made from an options schema, so that an option is declared only once. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import { z } from 'zod';
import { fileChoiceOf } from '../../file-options.ts';
import {
  describeValues,
  flagName,
  isTextList,
  jsonOf,
  readNumber,
  readPairs,
  showValueOf,
  type Json,
} from '../../option-values.ts';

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
    const byHelp = new Map<string, string[]>();
    takers.forEach(([task], i) => {
      const help = helpFor(fields[i]);
      byHelp.set(help, [...(byHelp.get(help) ?? []), task]);
    });
    const options = optionsFor(key, ...(fields as [z.ZodType]));
    if (takers.length < schemas.length || byHelp.size > 1) {
      const meanings = [...byHelp].map(([help, tasks]) => `For ${tasks.join(', ')}: ${help}`);
      options[0].description = meanings.join(' ');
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
  const name = flagName(key);
  const help = helpFor(field);
  const files = fileChoiceOf(field);
  if (files) {
    const value = `${files.names.length > 0 ? 'NAME|' : ''}FILE${files.several ? '...' : ''}`;
    return [new Option(`--${name} <${value}>`, help)];
  }
  const declared = [field, ...others].map((each) => ({ field: each, json: jsonOf(each) }));
  const json = { ...declared[0].json };
  if (json.type === 'boolean') {
    return [new Option(`--${name}`, help), new Option(`--no-${name}`, `Turns --${name} off.`)];
  }
  json.enum &&= [...new Set(declared.flatMap((each) => each.json.enum ?? []))];
  const parse = (text: string, earlier: unknown): unknown => {
    for (const each of declared) {
      const parsed = z.safeParse(each.field, readValue(each.json, text, earlier));
      if (parsed.success) return parsed.data;
    }
    throw new InvalidArgumentError(`It must be ${describeValues(json)}.`);
  };
  return [new Option(`--${name} <${placeholder(json)}>`, help).argParser(parse)];
}

function helpFor(field: z.core.$ZodType): string {
  const json = jsonOf(field);
  const files = fileChoiceOf(field);
  const isRepeated = json.type === 'object' || isTextList(json);
  const usual = json.type === 'object' ? '' : showValueOf(json, json.default);
  return [
    json.description,
    files?.names.length && `Built in: ${files.names.join(', ')}.`,
    !files &&
      (isRepeated ? 'May be repeated.' : json.type === 'array' && `Give ${describeValues(json)}.`),
    usual && `Default: ${usual}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function placeholder(json: Json): string {
  if (json.type === 'object') return 'NAME=VALUE';
  if (json.type === 'array') return isTextList(json) ? 'TEXT' : 'A,B';
  return (
    json.enum?.join('|') ?? (json.type === 'string' ? (json.format?.toUpperCase() ?? 'NAME') : 'N')
  );
}

/** @param earlier The value so far, of a flag that may be repeated. */
function readValue(json: Json, text: string, earlier?: unknown): unknown {
  if (json.type === 'object') {
    const pairs = readPairs(text);
    return pairs ? { ...(earlier as object), ...pairs } : text;
  }
  if (isTextList(json)) return [...((earlier ?? []) as string[]), text];
  if (json.type === 'array') {
    return text.split(',').map((item) => readValue(json.items as Json, item.trim()));
  }
  return json.type === 'string' || !text.trim() ? text : readNumber(json, text);
}
