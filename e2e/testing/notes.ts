/** In every note that the tests write, so that a request which carries any of them stands out. */
export const MARKER = 'zebrafinch';

const TOPICS = [
  ['chest', 'heart', 'pulse', 'pressure'],
  ['knee', 'hip', 'bone', 'joint'],
];

/** Very short notes, because a software GPU is slow. */
export function notesCsv(perLabel: number, labels = ['heart', 'bones']) {
  const quote = (cell: string) => `"${cell.replaceAll('"', '""')}"`;
  const rows = labels.flatMap((label, topic) => {
    const words = TOPICS[topic % TOPICS.length];
    return Array.from({ length: perLabel }, (_, i) => {
      const text = `${words[i % 4]} ${words[(i + 1) % 4]} pain ${topic}${i} ${MARKER}`;
      return `${text},${quote(label)}\n`;
    });
  });
  return `text,label\n${rows.join('')}`;
}

export const NEW_NOTE = `pain in the knee and hip joint ${MARKER}`;
