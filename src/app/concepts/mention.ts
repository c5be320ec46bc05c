/** A span with what its note says of it, and how that is counted and stored. */
import { describeContext, FLAGS, type Context } from '../../context/flags.ts';
import type { Span } from '../../data/annotations/types.ts';

export type Mention = Span & Context;
export type Flag = keyof Context;

/** Each mention has one. The first two are the affirmed ones. */
export const STATUSES = [
  'present',
  'historical',
  'negated',
  'uncertain',
  'otherPerson',
  'allergy',
] as const;

export type Status = (typeof STATUSES)[number];

/** "No family history of cancer" is counted as negated, not as a relative's cancer. */
const PRECEDENCE = ['negated', 'otherPerson', 'uncertain', 'allergy', 'historical'] as const;

export function statusOf(context: Context): Status {
  return PRECEDENCE.find((flag) => context[flag]) ?? 'present';
}

export function wordsFor(status: Status): string {
  return status === 'present' ? status : describeContext({ [status]: true })[0];
}

export function titleOf(status: Status): string {
  return wordsFor(status).replace(/^./, (first) => first.toUpperCase());
}

export function contextOf(has: (flag: Flag) => boolean): Context {
  return Object.fromEntries(FLAGS.map((flag) => [flag, has(flag)])) as Record<Flag, boolean>;
}

/** The flags that a span's attributes give. Undefined where they say nothing, so that cues decide. */
export function settledContext({ attributes }: Span): Context | undefined {
  if (!attributes || !STATUSES.some((name) => attributes[name] === true)) return undefined;
  return contextOf((flag) => attributes[flag] === true);
}

/** The span as it is stored and as brat holds it: its flags, or else `present`, are attributes. */
export function settled(span: Span, context: Context): Span {
  const { start, end, label, fragments, code, term, comment, attributes = {} } = span;
  const set = FLAGS.filter((flag) => context[flag]);
  const others = Object.entries(attributes).filter(([name]) => !STATUSES.some((s) => s === name));
  const own = (set.length > 0 ? set : ['present']).map((name) => [name, true] as const);
  return {
    ...{ start, end, label, attributes: Object.fromEntries([...others, ...own]) },
    ...(fragments && { fragments }),
    ...(code && { code }),
    ...(term && { term }),
    ...(comment && { comment }),
  };
}
