/** The projects as wholes, and which of them this tab has open. */
import { distinctNames } from '../../data/names.ts';
import { UserError } from '../../errors.ts';
import { basesAdaptedTo } from '../../store/adapted-bases.ts';
import { deleteEverything, deleteProject } from '../../store/deletion.ts';
import * as stored from '../../store/projects.ts';
import { randomId } from '../../store/random-id.ts';
import type { ProjectInfo } from '../../store/records.ts';
import { MemoryShelf, type Put, type Shelf } from '../../store/shelf.ts';
import { StoredShelf } from '../../store/stored-shelf.ts';
import { OpenProject } from './open-project.ts';
import { TAB_CHANNEL, type TabNews } from './tab-news.ts';

export type NewProject = Pick<ProjectInfo, 'name' | 'demo' | 'stored'>;

export class Library {
  private readonly channel = new BroadcastChannel(TAB_CHANNEL);
  private tab = '';
  private opened?: OpenProject;

  /** @param project the one that was open when the tab's last worker ended */
  resume(tab: string, project?: ProjectInfo): void {
    this.tab = tab;
    if (project?.stored) this.opened = new OpenProject(project, this.shelfOf(project.id));
  }

  current(): OpenProject {
    if (this.opened) return this.opened;
    throw new UserError('No project is open; choose one under Start.');
  }

  async list(): Promise<stored.ListedProject[]> {
    const others = await stored.listProjects();
    if (!this.opened) return others;
    // Only the open project can count the notes that came from no file.
    const { info, shelf } = this.opened;
    const notes = (await this.opened.notes()).length;
    if (info.stored) return others.map((each) => (each.id === info.id ? { ...each, notes } : each));
    const runs = (await shelf.all('runs')).length;
    return [{ ...info, changed: info.created, notes, runs }, ...others];
  }

  async shelfToRead(id: string): Promise<Shelf> {
    const { info, shelf } = this.opened ?? {};
    if (shelf && info?.id === id && !info.stored) return shelf;
    if (await stored.findProject(id)) return this.shelfOf(id);
    throw new UserError('This project has been deleted in another tab.');
  }

  async open(id: string): Promise<ProjectInfo | undefined> {
    const info = await stored.findProject(id);
    if (info) this.opened = new OpenProject(info, this.shelfOf(id));
    return info;
  }

  /** Makes a project, whole or not at all. It is opened unless another is open. */
  async create(project: NewProject, records: readonly Put[] = []): Promise<ProjectInfo> {
    // Two rows that look alike invite deleting the wrong one.
    const taken = (await stored.listProjects()).map(({ name }) => name);
    const name = distinctNames([...taken, project.name])[taken.length];
    const info = { ...project, name, id: randomId(), created: Date.now() };
    if (info.stored) await stored.createProject(info, records);
    const shelf = info.stored ? this.shelfOf(info.id) : new MemoryShelf();
    if (!info.stored) await shelf.write(records);
    this.opened ??= new OpenProject(info, shelf);
    return info;
  }

  async rename(id: string, name: string): Promise<void> {
    await stored.renameProject(id, name);
    if (this.opened?.info.id === id) this.opened.info = { ...this.opened.info, name };
  }

  /** The names of the base models that would be deleted with it. */
  async adaptedBases(id: string): Promise<string[]> {
    return (await basesAdaptedTo(id)).map(({ name }) => name);
  }

  async remove(id: string): Promise<void> {
    await deleteProject(id);
    this.tell('deleted', id);
  }

  async removeEverything(): Promise<void> {
    await deleteEverything();
    this.tell('deleted');
  }

  private shelfOf(id: string): Shelf {
    return new StoredShelf(id, () => this.tell('changed', id));
  }

  private tell(event: TabNews['event'], project?: string): void {
    this.channel.postMessage({ event, project, tab: this.tab } satisfies TabNews);
  }
}
