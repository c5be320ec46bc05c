import type { ProjectInfo, Source } from '../../../store/records.ts';

export const INFO: ProjectInfo = { id: 'p', name: 'Study', created: 0, demo: false, stored: false };

export function sourceOf(name: string, documents: number): Source {
  const origin = { name, demo: false, format: 'csv', columns: { text: 'text' }, warnings: [] };
  return { ...origin, documents, skipped: 0, skippedRows: [] };
}
