/** One note, report or letter: what every reader yields and every task consumes. */
export interface Document {
  id: string;
  text: string;
  /** Absent for an unlabelled note. */
  label?: string;
  /** Splits keep a patient's documents on one side. */
  patient?: string;
}

export type LabelledDocument = Document & { label: string };

export function isLabelled(document: Document): document is LabelledDocument {
  return document.label !== undefined;
}

/** The table columns that a document's fields come from. */
export interface Columns {
  text?: string;
  label?: string;
  id?: string;
  patient?: string;
}
