/** The tabs after Notes, by what follows `#concepts/` in the address. Each is fetched when first shown. */
import type { Component } from 'svelte';

interface Tab {
  readonly title: string;
  load(): Promise<{ default: Component }>;
}

export const TABS: Readonly<Record<string, Tab>> = {
  table: { title: 'Table', load: () => import('./table/table-tab.svelte') },
  phrases: { title: 'Phrases', load: () => import('./phrases/phrases-tab.svelte') },
  lexicons: { title: 'Lexicons', load: () => import('./lexicons/lexicons-tab.svelte') },
};
