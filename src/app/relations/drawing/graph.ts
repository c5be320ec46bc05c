/** What is drawn over a note: spans, and links between them. */
import type { Mark } from '../../ui/marks.ts';

/** How a model's answer differs from what was marked. */
export type Fault = 'missed' | 'wrong';

export interface DrawnSpan extends Mark {
  readonly fault?: Fault;
}

export interface DrawnLink {
  /** Like `to`, an index into the spans. */
  readonly from: number;
  readonly to: number;
  readonly label: string;
  readonly fault?: Fault;
}

export interface Graph {
  readonly spans: readonly DrawnSpan[];
  readonly links: readonly DrawnLink[];
}

/** What the pointer can do to a drawing. Each number is an index into its graph. */
export interface Handles {
  /** The span that a link is being made from. */
  readonly source?: number;
  pickSpan(span: number): void;
  pickLink(link: number): void;
  join(from: number, to: number): void;
}

/** In pixels. */
export type Ruler = (text: string) => number;

export function withFault(name: string, fault?: Fault): string {
  return fault ? `${name} (${fault})` : name;
}
