/** Leaves room, under the usual 255 bytes, for a number and an extension. */
const MAX_BYTES = 200;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|(com|lpt)\d)(?=\.|$)/i;

/**
 * Returns a function that turns any id into a file name without an extension: safe on every system,
 * and distinct from the earlier ones even where case is ignored.
 */
export function fileNamer(): (id: string) => string {
  const copies = new Map<string, number>();
  const fold = (name: string): string => name.toLowerCase().toUpperCase();
  return (id) => {
    const safe = id
      .normalize()
      .replace(/[^\p{L}\p{Nd}\p{M} _.,+=@#&()'-]/gu, '_')
      .replace(/^[-. ]|^$/, '_')
      .replace(WINDOWS_DEVICE, '$1_');
    const base = safe.slice(0, new TextEncoder().encodeInto(safe, new Uint8Array(MAX_BYTES)).read);
    let name = base;
    let copy = copies.get(fold(base)) ?? 1;
    while (copies.has(fold(name))) name = `${base}-${++copy}`;
    copies.set(fold(name), 1).set(fold(base), copy);
    return name;
  };
}
