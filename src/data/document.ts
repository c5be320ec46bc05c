import type { Annotations } from './annotations/types.ts';

/** One note, report or letter: what every reader yields and every task consumes. */
export interface Document extends Annotations {
  id: string;
  text: string;
  /** Absent for an unlabelled note, and for one that has `labels`. */
  label?: string;
  /** Of a note that may have several. An empty list says that none of them applies. */
  labels?: string[];
  /** Splits keep a patient's documents on one side. */
  patient?: string;
  /** ISO 8601: `2024-03-09`, with the time and its zone if the file gave them. */
  date?: string;
  /** The filled cells of the other columns. Look names up with `Object.hasOwn`. */
  metadata?: Record<string, string>;
  /** Its place in its file, from 1. Only a reading that asks for it gives it. */
  row?: string;
}

export type LabelledDocument = Document & { label: string };

export function isLabelled(document: Document): document is LabelledDocument {
  return document.label !== undefined;
}

/** A note's labels, whether it may have one or several; `undefined` if it is unlabelled. */
export function labelsOf({
  label,
  labels,
}: Pick<Document, 'label' | 'labels'>): readonly string[] | undefined {
  return labels ?? (label === undefined ? undefined : [label]);
}

/** The table columns that a document's fields come from. */
export interface Columns {
  text?: string;
  label?: string;
  id?: string;
  patient?: string;
  date?: string;
  /**
   * Parts the labels in a cell such as `a; b`. `[]` says that cells are lists already, and an empty
   * one that each cell is one label.
   */
  labelSeparator?: string;
}

export const DATE_ORDERS = ['day-first', 'month-first'] as const;

/** How to read a date such as 01/02/2024. */
export type DateOrder = (typeof DATE_ORDERS)[number];

/** What the user says of a table. An empty name leaves that role without a column. */
export interface ReadOptions extends Columns {
  dateOrder?: DateOrder;
  /** Of a workbook. */
  sheet?: string;
}
