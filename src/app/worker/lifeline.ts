/**
 * A worker that the browser ends fires no event, but it does let go of its Web Locks. Outside a
 * secure context there are none, and only a worker's errors are heard.
 */
export async function holdForLife(lock: string): Promise<void> {
  if (!isSecureContext) return;
  await new Promise<void>((held, refused) => {
    navigator.locks.request(lock, () => new Promise(() => held())).catch(refused);
  });
}

export function whenLetGo(lock: string, callback: () => void): void {
  if (isSecureContext) void navigator.locks.request(lock, callback);
}
