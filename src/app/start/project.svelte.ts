/**
 * The project of this tab. A page opens at most one: going to another reloads it, which leaves
 * nothing of the first in the page or in either worker.
 */
import { askToPersist } from '../../store/persistence.ts';
import type { DataSummary, ProjectInfo } from '../../store/records.ts';
import { callProject, session } from '../connection.ts';
import { TAB_CHANNEL, type TabNews } from '../project/tab-news.ts';
import { runs } from '../results/runs.svelte.ts';
import { address, isApart, placeInAddress, redirect, route } from '../route.svelte.ts';
import { options } from '../train/options.svelte.ts';

class Project {
  current = $state.raw<ProjectInfo>();
  /** Undefined while there are no notes. */
  summary = $state.raw<DataSummary>();
  /** What another tab has done to this project. Nothing more can be saved from here. */
  elsewhere = $state<TabNews['event']>();
  /** The address named a project that this browser does not have. */
  missing = $state(false);
  opening = $state(false);

  constructor() {
    new BroadcastChannel(TAB_CHANNEL).onmessage = ({ data }: MessageEvent<TabNews>) => {
      const { id, stored } = this.current ?? {};
      if (stored && data.tab !== session.tab && (data.project ?? id) === id) {
        this.elsewhere = data.event;
      }
    };
  }

  /** Call it after changing notes. */
  async refresh(): Promise<void> {
    this.summary = await callProject((project) => project.notes.summary());
  }

  /** Shows the place in the address, opening its project first. */
  async follow(): Promise<void> {
    const { screen, rest, project: id } = placeInAddress();
    const open = session.project?.id;
    if (open && (id ? id !== open : !isApart(screen))) return location.reload();
    this.missing = false;
    if (id && !open) {
      this.opening = true;
      const info = await callProject((project) => project.library.open(id));
      if (info) await this.adopt(info);
      this.opening = false;
      this.missing = !info;
      return info ? this.follow() : redirect('Start');
    }
    if (!this.opening) redirect(screen, rest);
  }

  /** Takes up the project that the worker has just opened or made. */
  async adopt(info: ProjectInfo): Promise<void> {
    session.project = info;
    await Promise.all([this.refresh(), options.restore(), runs.restore()]);
    this.current = info;
    route.project = info.id;
    if (info.stored) askToPersist();
  }

  close(): void {
    history.replaceState(null, '', address({ screen: 'Start' }));
    location.reload();
  }
}

export const project = new Project();
