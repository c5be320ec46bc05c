/** Asks the browser not to evict the database. If it declines, storage still works. */
export function askToPersist(): void {
  void navigator.storage.persist();
}
