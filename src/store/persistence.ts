/** Asks the browser not to evict the database. If it declines, storage still works. */
export function askToPersist(): void {
  if (isSecureContext) void navigator.storage.persist();
}
