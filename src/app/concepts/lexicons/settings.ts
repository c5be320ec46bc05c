import type { LexiconCounts } from '../../../lexicon/summary.ts';

/** How a project's notes are matched. */
export interface LexiconSettings {
  /** Use the starter lexicon, after the user's own. */
  starter: boolean;
  approximate: boolean;
  /** The text of the cues, if the user has edited them. So too for `semanticTypes`. */
  cues?: string;
  semanticTypes?: string;
}

export const DEFAULT_LEXICON_SETTINGS: LexiconSettings = { starter: true, approximate: false };

/** A lexicon that the user has added. */
export interface LexiconSummary extends LexiconCounts {
  id: string;
  name: string;
  warnings: string[];
}
