/** Checks the parts of a JSON record one at a time, so that a bad span costs only itself. */
import { z } from 'zod';
import type { Report } from './types.ts';

/** Labels and ids may be written as numbers. */
export const name = z.union([z.string().trim().min(1), z.number()]).transform(String);
export const offset = z.union([z.int(), z.string().regex(/^\d+$/).transform(Number)]);

export function optional<T extends z.ZodType>(schema: T): z.ZodType<z.output<T> | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

export function check<T>(
  schema: z.ZodType<T>,
  value: unknown,
  place: string,
  report: Report,
): T | undefined {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [field] = error.issues[0].path;
  const named = typeof field === 'string';
  report.skip(
    place,
    named ? `its "${field}" is missing or not valid` : 'it is not of a known form',
  );
  return undefined;
}

/** The sound items of a list. Each one's place is `place` and its position from 1. */
export function checkEach<T>(
  schema: z.ZodType<T>,
  list: unknown,
  place: string,
  report: Report,
): { item: T; index: number; place: string }[] {
  if (list === undefined || list === null) return [];
  if (!Array.isArray(list)) {
    report.skip(`${place}s`, 'they are not in a list');
    return [];
  }
  return list.flatMap((value, index) => {
    const here = `${place} ${index + 1}`;
    const item = check(schema, value, here, report);
    return item === undefined ? [] : [{ item, index, place: here }];
  });
}
