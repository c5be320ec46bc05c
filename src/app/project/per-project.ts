import type { OpenProject } from './open-project.ts';

/** Something that is worked out from a project once, and again after it is forgotten or fails. */
export class PerProject<T> {
  private readonly made = new WeakMap<OpenProject, Promise<T>>();

  constructor(private readonly make: (project: OpenProject) => Promise<T>) {}

  of(project: OpenProject): Promise<T> {
    let made = this.made.get(project);
    if (!made) {
      this.made.set(project, (made = this.make(project)));
      made.catch(() => this.made.get(project) === made && this.forget(project));
    }
    return made;
  }

  forget(project: OpenProject): void {
    this.made.delete(project);
  }
}
