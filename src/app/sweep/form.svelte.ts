/** What the user has asked of the next sweep, and what it comes to. */
import { isUserError } from '../../errors.ts';
import { showValue } from '../../option-values.ts';
import {
  AXES,
  axisProblem,
  budgetOptions,
  parseAxis,
  withDefaultAxes,
  type Axes,
  type AxisName,
  type Budget,
} from '../../sweep/axes.ts';
import { isAxis, planTrials } from '../../sweep/plan.ts';
import { optionApplies } from '../../train/methods.ts';
import { fieldsOf, type Field } from '../form/fields.ts';
import { options } from '../train/options.svelte.ts';
import type { Grid } from './sweep-service.ts';

export const BUDGET_FIELDS = fieldsOf(budgetOptions);
export const DEFAULT_BUDGET: Budget = { minutes: 30 };

/** The axes that are typed, and what each is when left empty. The others are ticked. */
const TYPED = { rank: '8', learningRate: '1x', shots: 'all', frozenLayers: '0', seed: '0' };

export class SweepForm {
  axes: Axes = $state.raw({});

  /** Only those that a chosen method reads. */
  readonly fields: Field[] = $derived(
    Object.entries(TYPED)
      .filter(([name]) => this.isRead(AXES[name as AxisName].option))
      .map(([key, empty]) => {
        const name = key as AxisName;
        return {
          ...AXES[name],
          ...(name === 'shots' && { title: options.schema.shape.shots.meta().title }),
          ...{ name, kind: 'list', choices: [], default: empty },
          show: showValue,
          parse: (text) => (text.trim() ? parseAxis(name, text) : undefined),
          problem: (values = []) => axisProblem(options.schema, name, values as unknown[]),
        };
      }),
  );

  readonly needsBase = $derived(this.isRead('model'));

  /** From Advanced on the Train screen. */
  readonly shared = $derived(
    Object.fromEntries(
      Object.entries(options.chosen).filter(
        ([name]) => !isAxis(name) && name !== 'layers' && this.isRead(name),
      ),
    ),
  );

  readonly grid: Grid = $derived.by(() => {
    const { method, model } = this.axes;
    const typed = this.fields.map(({ name, parse, default: empty }) => [
      name,
      this.axes[name as AxisName] ?? parse(String(empty)),
    ]);
    const axes = { method, ...(this.needsBase && { model }), ...Object.fromEntries(typed) };
    return { axes, options: this.shared };
  });

  /** How many trials that makes, or why it will not do. */
  readonly size: number | string = $derived.by(() => {
    const { axes, options: shared } = this.grid;
    if (!axes.method?.length) return 'Choose at least one method.';
    if (axes.model?.length === 0) return 'Choose at least one base model.';
    const wrong = this.fields.find(({ name, problem }) => problem(axes[name as AxisName]));
    if (wrong) return `Correct “${wrong.title}” first.`;
    try {
      return planTrials(options.task, axes, shared).length;
    } catch (error) {
      if (isUserError(error)) return error.message;
      throw error;
    }
  });

  /** @param earlier Those of the last sweep, to start from. */
  constructor(earlier?: Axes) {
    const { model, shots } = options.resolved;
    const fromTrain = { model: [model], shots: shots === undefined ? undefined : [shots] };
    this.axes = { ...fromTrain, ...(earlier ?? withDefaultAxes(options.schema, {})) };
  }

  set(name: string, values: unknown): void {
    this.axes = { ...this.axes, [name]: values };
  }

  private isRead(option: string): boolean {
    return (this.axes.method ?? []).some((method) => optionApplies(options.schema, method, option));
  }
}
