/** How referrals are read and judged. Flags, form fields and validation all come from here. */
import { z } from 'zod';
import { DATE_ORDERS } from '../data/document.ts';

export const referralRules = z.object({
  rejectionDays: z.int().min(0).max(3650).default(14).meta({
    title: 'Days to reject',
    description: 'A referral discharged within this many days counts as rejected.',
  }),
  extractDate: z.iso.date().optional().meta({
    title: 'Date of the extract',
    description: 'When the tables were exported. The default is the latest date in them.',
  }),
  sameDayNotes: z.boolean().default(true).meta({
    title: 'Notes of the same day',
    description: "Read a note of the referral's own day, where times do not show which came first.",
  }),
});

export type Rules = z.output<typeof referralRules>;

const name = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().meta({ description });

/** An empty name leaves that role without a column. */
export const referralReading = z.object({
  referralPatientColumn: name('The column of the referrals that names the patient.'),
  teamColumn: name('The column of the referrals that holds the team.'),
  referralDateColumn: name('The column that holds the date of referral.'),
  dischargeDateColumn: name('The column that holds the date of discharge.'),
  referralIdColumn: name("The column that holds the referral's identifier."),
  referralDateOrder: z.enum(DATE_ORDERS).optional().meta({
    description: "How to read the referrals' dates, where that differs from the notes.",
  }),
  referralSheet: name('The sheet of referrals. The default is the first that has their columns.'),
});

export type ReferralReading = z.output<typeof referralReading>;
