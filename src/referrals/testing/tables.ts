import Papa from 'papaparse';
import { Random } from '../../random.ts';
import { topicNotes } from '../../tasks/testing/notes.ts';

const day = (offset: number) => new Date(Date.UTC(2024, 0, 1 + offset)).toISOString().slice(0, 10);

/**
 * Fictional tables in the tiny checkpoint's words. Each patient has a telling note, a dull one before
 * it and one after the referral. Every tenth bounces first, and the last three are still waiting.
 * One team's notes name a building.
 */
export function triageTables(patients = 60) {
  const random = new Random(1);
  const notes: Record<string, string>[] = [];
  const referrals: Record<string, string>[] = [];
  const telling = topicNotes(patients);
  for (const [i, { text, label }] of telling.entries()) {
    const patient = String(i + 1).padStart(4, '0');
    const waiting = i >= patients - 3;
    const at = waiting ? 300 : 40 + random.below(200);
    const note = (id: string, days: number, text: string) =>
      notes.push({ id: `${id}${i}`, patient, date: day(at + days), author: 'Nurse', text });
    const refer = (id: string, team: string, days: number, discharge = '') =>
      referrals.push({
        id: `${id}${i}`,
        patient,
        team,
        referral_date: day(at + days),
        discharge_date: discharge,
      });
    note('old', -30, '🙂 review in clinic after weeks');
    note('new', -12, `patient 🙂 ${text}.${label === 'heart' ? ' Seen at Larkfield House.' : ''}`);
    if (!waiting) note('later', 5, `later taken by ${label}`);
    if (i % 10 === 9) refer('b', telling[i - 1].label, -10, day(at - 5));
    refer('r', waiting ? '' : label, 0);
  }
  return { notes: Papa.unparse(notes), referrals: Papa.unparse(referrals) };
}
