/**
 * Turns the text of a pass into a whole WGSL module. The text is the only place that lists a pass's
 * buffers and parameters: both are read from it here, and a dispatch supplies them by name.
 */
import prelude from './include/prelude.wgsl?raw';
import reader from './include/read.wgsl?raw';
import writer from './include/write.wgsl?raw';

/** Compile-time values. Each combination is a pipeline of its own. Numbers are u32. */
export type Constants = Readonly<Record<string, number | boolean>>;

const BUFFER = /^var<storage(, read_write)?> (\w+): array<(\w+)>;/gm;
const PARAMS = /^struct Params \{([^}]*)\}/m;
const FIELD = /^\s*(\w+): (u32|f32),/gm;

/** Every pass has these: its number of workgroups, and its dropout mask. */
const COMMON_FIELDS = '\ngroups: u32,\nseed: u32,\nthreshold: u32,\nkeptScale: f32,';

export class Shader {
  /** Bound from 1 on, after the parameters. */
  readonly buffers: readonly { name: string; writable: boolean; quads: boolean }[];
  /** Four bytes each. */
  readonly fields: readonly { name: string; float: boolean }[];
  private readonly text: string;

  constructor(
    readonly name: string,
    ...parts: string[]
  ) {
    this.text = parts.join('\n').replace(/^struct Params \{/m, `$&${COMMON_FIELDS}`);
    this.buffers = [...this.text.matchAll(BUFFER)].map(([, access, buffer, element]) => ({
      name: buffer,
      writable: Boolean(access),
      quads: element === 'Quad',
    }));
    const fields = (PARAMS.exec(this.text)?.[1] ?? '').matchAll(FIELD);
    this.fields = [...fields].map(([, field, type]) => ({ name: field, float: type === 'f32' }));
  }

  /** `constants.ALIGNED` chooses what a `Quad` is; see read.wgsl. */
  code(constants: Constants): string {
    let binding = 0;
    return [
      ...Object.entries(constants).map(
        ([name, value]) => `const ${name} = ${value}${typeof value === 'number' ? 'u' : ''};`,
      ),
      constants.ALIGNED
        ? 'alias Quad = vec4f; fn toQuad(value: vec4f) -> Quad { return value; }'
        : 'alias Quad = f32; fn toQuad(value: vec4f) -> Quad { return value.x; }',
      prelude,
      this.text.replace(BUFFER, (line) => `@group(0) @binding(${++binding}) ${line}`),
      ...this.buffers
        .filter(({ quads }) => quads)
        .map(({ name, writable }) =>
          (writable ? reader + writer : reader).replaceAll('NAME', name),
        ),
    ].join('\n');
  }
}
