/** Turns an options schema into form fields, so that an option is declared only once. */
import { z } from 'zod';
import { describeValues } from '../../option-values.ts';

export interface Field {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly kind: 'choice' | 'number' | 'list' | 'text';
  readonly choices: readonly unknown[];
  readonly default: unknown;
  /** Why a value will not do, or undefined if it will. */
  problem(value: unknown): string | undefined;
}

const KINDS: Record<string, Field['kind']> = { number: 'number', integer: 'number', array: 'list' };

export function fieldsOf(schema: z.ZodObject): Field[] {
  return Object.entries<z.ZodType>(schema.shape).map(([name, option]) => {
    const json = z.toJSONSchema(option, { io: 'input' });
    const choices = json.type === 'boolean' ? [true, false] : (json.enum ?? []);
    return {
      name,
      title: json.title ?? name,
      description: json.description ?? '',
      kind: choices.length > 0 ? 'choice' : (KINDS[String(json.type)] ?? 'text'),
      choices,
      default: json.default,
      problem: (value) =>
        option.safeParse(value).success ? undefined : `It must be ${describeValues(json)}`,
    };
  });
}

/** The value that typed text stands for. An empty field means the default. */
export function parseField(field: Field, text: string): unknown {
  const trimmed = text.trim();
  if (trimmed === '') return undefined;
  if (field.kind === 'choice') return field.choices.find((choice) => String(choice) === trimmed);
  if (field.kind === 'list') return trimmed.split(/[\s,]+/).filter(Boolean);
  // Text that is no number stays text, so that the field shows it again beside the complaint.
  return field.kind === 'number' && Number.isFinite(Number(trimmed)) ? Number(trimmed) : trimmed;
}
