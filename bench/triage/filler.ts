/** Notes that say nothing of which team a patient needs: office notes, and other people's social histories. */
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Random } from '../../src/random.ts';

const OFFICE_NOTES = 200;
const SLOTS: Record<string, string[]> = {
  who: ['the patient', 'her daughter', 'his son', 'the carer', 'the next of kin', 'a neighbour'],
  day: [
    'Monday',
    'Tuesday',
    'Wednesday',
    'Thursday',
    'Friday',
    'next week',
    'the end of the month',
  ],
  way: ['by post', 'by text message', 'by email', 'by telephone', 'in person'],
  paper: ['consent form', 'insurance form', 'appointment letter', 'travel claim', 'survey'],
};
const SENTENCES = [
  'Telephoned {who}, no answer, left a message to call back.',
  'Appointment moved to {day} at the request of {who}.',
  'The {paper} was sent {way}.',
  'Address and contact number checked with {who}; no change.',
  'Did not attend. A further appointment will be offered {way}.',
  'Transport has been booked for {day}, and {who} is aware.',
  'Received the {paper}, which has been scanned to the record.',
  'Spoke to {who} about parking and where to check in.',
  'Reminder sent {way} for the visit on {day}.',
  'Records were requested from the previous provider and are still awaited.',
  'No interpreter is needed. Prefers to be contacted {way}.',
  'Entry made in error on the wrong date; please disregard.',
  'Asked for a copy of the {paper}, which will be ready by {day}.',
  'The clinic ran late, and an apology was given to {who}.',
  'Privacy leaflet given, and sharing preferences were recorded.',
  'Remains on the waiting list. Will review the position on {day}.',
  'Billing query from {who} was passed to the accounts office.',
  'Identity confirmed at the front desk. Waiting in reception with {who}.',
  'Routine observations were taken and recorded on the chart.',
  'Medication list reviewed with {who}; no changes today.',
];

/** The two parts share no social history. */
export async function readFiller(
  data: string,
  part: 'train' | 'test',
  random: Random,
): Promise<string[]> {
  const folder = join(data, 'sdoh-social-history', part);
  const names = (await readdir(folder)).filter((name) => name.endsWith('.txt')).sort();
  const social = await Promise.all(names.map((name) => readFile(join(folder, name), 'utf8')));
  const fill = (_: string, slot: string): string => SLOTS[slot][random.below(SLOTS[slot].length)];
  const office = Array.from({ length: OFFICE_NOTES }, () =>
    random
      .shuffled(SENTENCES)
      .slice(0, 3 + random.below(10))
      .join(' ')
      .replace(/\{(\w+)\}/g, fill),
  );
  return [...social.map((text) => text.trim()), ...office];
}
