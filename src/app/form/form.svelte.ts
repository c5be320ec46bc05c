import type { z } from 'zod';
import { fieldsOf, type Field } from './fields.ts';

/** What the user has typed for a schema's options, for as long as the tab is open. */
export class Form<Schema extends z.ZodObject = z.ZodObject> {
  readonly fields: readonly Field[];
  /** An empty field has none. */
  values = $state.raw<Record<string, unknown>>({});

  constructor(private readonly schema: Schema) {
    this.fields = fieldsOf(schema);
  }

  get valid(): boolean {
    return this.schema.safeParse(this.values).success;
  }

  /** With the defaults filled in. It throws unless the form is valid. */
  get parsed(): z.output<Schema> {
    return this.schema.parse(this.values);
  }

  set(name: string, value: unknown): void {
    this.values = { ...this.values, [name]: value };
  }
}
