const MAX_DEPTH = 8;

/** Nested objects become dotted names, as in `scores.urgent`. Lists stay whole. */
export function flatten(record: object): Map<string, unknown> {
  const fields = new Map<string, unknown>();
  const visit = (object: object, prefix: string, depth: number): void => {
    for (const [key, value] of Object.entries(object) as [string, unknown][]) {
      if (isNested(value) && depth < MAX_DEPTH) visit(value, `${prefix}${key}.`, depth + 1);
      else fields.set(prefix + key, value);
    }
  };
  visit(record, '', 1);
  return fields;
}

function isNested(value: unknown): value is object {
  const whole = Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Date;
  return typeof value === 'object' && !!value && !whole;
}
