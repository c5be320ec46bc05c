/** What one tab tells the others of the stored projects. It holds nothing of their contents. */
export interface TabNews {
  readonly event: 'changed' | 'deleted';
  /** Without one, every project. */
  readonly project?: string;
  /** The tab that did it. */
  readonly tab: string;
}

export const TAB_CHANNEL = 'bedside-projects';
