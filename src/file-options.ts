/**
 * Options whose values are files. A host turns a path or a chosen file into a `DataFile`, so a task
 * reads content and never a path. Saved options leave the files out.
 */
import { z } from 'zod';
import type { DataFile } from './data/table.ts';

/** How a host is to fill in an option. */
export interface FileChoice {
  readonly several: boolean;
  /** Built in, and taken in place of a file. */
  readonly names: readonly string[];
}

const choices = new WeakMap<object, FileChoice>();

const dataFile = z.custom<DataFile>(isDataFile, 'expected a file, as { name, blob }');

export function fileOption(meta: z.GlobalMeta): z.ZodOptional<z.ZodType<DataFile>> {
  return declared(dataFile, meta, { several: false, names: [] });
}

export function filesOption<const Name extends string = never>(
  meta: z.GlobalMeta,
  names: readonly Name[] = [],
): z.ZodOptional<z.ZodType<(Name | DataFile)[]>> {
  const each = z.custom<Name | DataFile>(
    (value) => isDataFile(value) || names.includes(value as Name),
    'expected a file, as { name, blob }',
  );
  return declared(z.array(each), meta, { several: true, names });
}

export function namedFileOption<const Name extends string>(
  names: readonly Name[],
  meta: z.GlobalMeta,
): z.ZodOptional<z.ZodType<Name | DataFile>> {
  const error = `expected one of ${names.join(', ')}, or a file`;
  return declared(z.union([z.enum(names), dataFile], error), meta, { several: false, names });
}

/** Undefined for an option that takes no file. */
export function fileChoiceOf(option: object): FileChoice | undefined {
  return choices.get(option);
}

export function isDataFile(value: unknown): value is DataFile {
  const { name, blob } = (value ?? {}) as Partial<DataFile>;
  return typeof name === 'string' && typeof blob?.arrayBuffer === 'function';
}

export function withoutFiles(options: object): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(options).filter(([, value]) => ![value].flat().some(isDataFile)),
  );
}

function declared<Value>(
  value: z.ZodType<Value>,
  meta: z.GlobalMeta,
  choice: FileChoice,
): z.ZodOptional<z.ZodType<Value>> {
  const option = value.optional().meta(meta);
  choices.set(option, choice);
  return option;
}

type Options = Record<string, unknown>;

/** Changes each value, or each item of one that is a list, in order. */
export async function mapOptions(
  options: Readonly<Options>,
  change: (value: unknown) => unknown,
): Promise<Options> {
  const changed: Options = {};
  for (const [key, value] of Object.entries(options)) {
    const items: unknown[] = [];
    for (const item of Array.isArray(value) ? value : [value]) items.push(await change(item));
    changed[key] = Array.isArray(value) ? items : items[0];
  }
  return changed;
}

export function replaceFiles(
  options: Readonly<Options>,
  replace: (file: DataFile) => unknown,
): Promise<Options> {
  return mapOptions(options, (value) => (isDataFile(value) ? replace(value) : value));
}
