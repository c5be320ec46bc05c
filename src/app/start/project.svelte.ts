/**
 * The project of this tab. A page opens at most one: going to another reloads it, which leaves
 * nothing of the first in the page or in either worker.
 */
import { askToPersist, expectProject } from '../../store/persistence.ts';
import type { DataSummary, ProjectInfo } from '../../store/records.ts';
import { callProject, session } from '../connection.ts';
import { isBusy } from '../job.svelte.ts';
import { TAB_CHANNEL, type TabNews } from '../project/tab-news.ts';
import { runs } from '../results/runs.svelte.ts';
import {
  address,
  isApart,
  isMaker,
  placeInAddress,
  redirect,
  route,
  usesNotes,
} from '../route.svelte.ts';
import { options } from '../train/options.svelte.ts';

class Project {
  current = $state.raw<ProjectInfo>();
  /** Undefined while there are no notes. */
  summary = $state.raw<DataSummary>();
  /** Why nothing more can be saved from this tab. */
  trouble = $state<'changed' | 'lost'>();
  /** The address named a project that this browser does not have. */
  missing = $state(false);
  opening = $state(false);
  /** A step after Data has been shown, and may hold on to the notes as they are. */
  used = $state(false);
  /** An address that the user asked for, to go to once they accept the loss of unsaved work. */
  leavingFor = $state<string>();
  /** The user has accepted it, so the browser need not ask again. */
  leaving = false;

  constructor() {
    session.onEnd = () => {
      if (this.current?.stored === false) this.trouble = 'lost';
    };
    new BroadcastChannel(TAB_CHANNEL).onmessage = ({ data }: MessageEvent<TabNews>) => {
      const { id, stored } = this.current ?? {};
      if (!stored || data.tab === session.tab || (data.project ?? id) !== id) return;
      // A reload ends any work on the deleted notes, takes them off the screen, and says why.
      if (data.event === 'deleted') this.leave(location.hash);
      else this.trouble = data.event;
    };
  }

  /** Call it after changing notes. */
  async refresh(): Promise<void> {
    this.summary = await callProject((project) => project.notes.summary());
    options.task = this.summary?.task ?? 'classify';
  }

  /**
   * Shows the place in the address, opening its project first.
   * @param atRisk whether a reload would lose work
   */
  async follow(atRisk = false): Promise<void> {
    if (this.opening) return;
    const { screen, rest, project: id } = placeInAddress();
    const open = session.project?.id;
    this.missing = false;
    if (open && (id ? id !== open : !isApart(screen))) {
      if (!atRisk) return this.leave(location.hash);
      this.leavingFor = location.hash;
      redirect(route.screen, route.rest);
    } else if (!open && (id || isMaker(screen)) && isBusy('project')) {
      // The project that is being made would open on top of this one.
      this.leave(location.hash);
    } else if (id && !open) {
      this.opening = true;
      try {
        const info = await callProject(({ library }) => library.open(id));
        if (info) await this.adopt(info);
        this.missing = !info;
      } finally {
        this.opening = false;
      }
      // The address may have moved on meanwhile.
      return this.missing ? redirect('Start') : this.follow();
    } else {
      this.used ||= open !== undefined && usesNotes(screen);
      redirect(screen, rest);
    }
  }

  /** Takes up the project that the worker has just opened or made. */
  async adopt(info: ProjectInfo): Promise<void> {
    session.project = info;
    route.project = info.id;
    await Promise.all([this.refresh(), options.restore(), runs.restore()]);
    this.current = info;
    this.used ||= usesNotes(route.screen);
    if (!info.stored) return;
    void askToPersist();
    expectProject(info.id);
  }

  async rename(id: string, name: string): Promise<void> {
    await callProject(({ library }) => library.rename(id, name));
    if (this.current?.id === id) session.project = this.current = { ...this.current, name };
  }

  /** Closes the project without a further question. */
  leave(to = address({ screen: 'Start' })): void {
    this.leaving = true;
    history.replaceState(null, '', to);
    location.reload();
  }
}

export const project = new Project();
