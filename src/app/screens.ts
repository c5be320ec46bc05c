/** Each screen's script is fetched when it is first shown. */
import type { Component } from 'svelte';
import type { Screen } from './route.svelte.ts';

export const SCREENS: Partial<Record<Screen, () => Promise<{ default: Component }>>> = {
  Start: () => import('./start/start-screen.svelte'),
  Demo: () => import('./start/demo-screen.svelte'),
  Import: () => import('./start/import-screen.svelte'),

  Data: () => import('./data/data-screen.svelte'),
  Explore: () => import('./explore/explore-screen.svelte'),
  Label: () => import('./label/label-screen.svelte'),
  Concepts: () => import('./concepts/concepts-screen.svelte'),
  Train: () => import('./train/train-screen.svelte'),
  Results: () => import('./results/results-screen.svelte'),
  Use: () => import('./use/use-screen.svelte'),
  Triage: () => import('./triage/triage-screen.svelte'),
  Features: () => import('./features/features-screen.svelte'),
  Share: () => import('./share/share-screen.svelte'),

  Models: () => import('./models/models-screen.svelte'),
  Adapt: () => import('./pretrain/pretrain-screen.svelte'),
  Computer: () => import('./computer/computer-screen.svelte'),
  Plan: () => import('./plan/plan-screen.svelte'),
};
