/**
 * What is marked in a document. Offsets count Unicode code points from 0, end exclusive. Without
 * `spans` it was not annotated; with an empty list it was, and nothing was found.
 */
export interface Annotations {
  spans?: Span[];
  relations?: Relation[];
  events?: SpanEvent[];
  groups?: Group[];
  codeRelations?: CodeRelation[];
  questions?: Question[];
}

export interface Range {
  start: number;
  end: number;
}

/** What an annotator can add to a span, an event or a relation. */
export interface Details {
  /** `true` for an attribute that is only present or absent. Look names up with `Object.hasOwn`. */
  attributes?: Record<string, string | true>;
  /** A concept in a terminology, such as `D006973` or `UMLS:C0020538`. Several are joined by `|`. */
  code?: string;
  /** The words that `code` stands for, joined in the same way. */
  term?: string;
  comment?: string;
}

export interface Span extends Range, Details {
  label: string;
  /** The parts of a discontinuous span, in order. `start` and `end` enclose them. */
  fragments?: Range[];
}

/** The label of a span whose type is not given. */
export const UNTYPED = 'Entity';

export interface Relation extends Details {
  /** Like `to`, an index into `spans`. For an event it is the trigger's. */
  from: number;
  to: number;
  label: string;
  /** An index into `events`, where that end is an event. */
  fromEvent?: number;
  toEvent?: number;
  /** The names of the two ends, where they are not `Arg1` and `Arg2`. */
  roles?: [string, string];
}

/** A span, or an event together with the span that triggers it. */
export interface Target {
  span: number;
  event?: number;
}

/** A trigger with its arguments. Several events can share a trigger. */
export interface SpanEvent extends Details {
  trigger: number;
  label: string;
  arguments: (Target & { role: string })[];
}

/** A symmetric relation among all its members: a `*` line in brat. */
export interface Group {
  label: string;
  members: Target[];
}

/** Holds between two concepts for the whole document, whichever spans mention them. */
export interface CodeRelation {
  from: string;
  to: string;
  label: string;
  comment?: string;
}

export interface Question {
  id: string;
  text: string;
  /** Each is a right answer. Empty when the document holds none, and absent if it is only asked. */
  answers?: Range[];
}

export interface AnnotationCounts {
  spans: number;
  /** Between spans or between codes. Groups and the arguments of events are not among them. */
  relations: number;
  events: number;
  groups: number;
  questions: number;
}

export function countAnnotations(document: Annotations): AnnotationCounts {
  return {
    spans: document.spans?.length ?? 0,
    relations: (document.relations?.length ?? 0) + (document.codeRelations?.length ?? 0),
    events: document.events?.length ?? 0,
    groups: document.groups?.length ?? 0,
    questions: document.questions?.length ?? 0,
  };
}

/** Where a reader tells of what it changed or left out. Neither quotes a note. */
export interface Report {
  warn(message: string): void;
  /** `place` is as in "a.ann, line 7"; `reason` as in "it has no text". */
  skip(place: string, reason: string): void;
}
