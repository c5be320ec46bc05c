import { count } from '../count.ts';

export function whole(n: number): string {
  return n.toLocaleString('en');
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** Rounds as `percent` does, so that 18% is never shown beside 0.17. */
export function decimal(score: number): string {
  return (Math.round(score * 100) / 100).toFixed(2);
}

/** Never claims a certainty that only rounding gave. */
export function probability(p: number): string {
  if (p < 0.001) return '<0.1%';
  return p > 0.999 ? '>99.9%' : `${(p * 100).toFixed(1)}%`;
}

export function duration(seconds: number): string {
  if (seconds < 90) return count(Math.max(1, Math.round(seconds)), 'second');
  const minutes = seconds / 60;
  return minutes < 90
    ? count(Math.round(minutes), 'minute')
    : count(Math.round(minutes / 60), 'hour');
}

export function fileSize(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
