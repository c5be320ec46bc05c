export type Remote<Api> = {
  readonly [Method in keyof Api]: Api[Method] extends (...args: infer Args) => infer Value
    ? (...args: Args) => Promise<Awaited<Value>>
    : never;
};

/** An object whose methods run in another process. */
export function remote<Api>(
  call: (method: string, args: unknown[]) => Promise<unknown>,
): Remote<Api> {
  return new Proxy({} as Remote<Api>, {
    // With a `then`, it would be taken for a promise.
    get: (_, method: string) =>
      method === 'then' ? undefined : (...args: unknown[]) => call(method, args),
  });
}
