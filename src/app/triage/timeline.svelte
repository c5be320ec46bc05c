<!-- @component A history, newest first: its notes with their evidence, and its earlier bounces. -->
<script lang="ts">
  import { count } from '../../count.ts';
  import type { Document } from '../../data/document.ts';
  import { nameWords } from '../../data/names.ts';
  import type { InNote } from '../../referrals/answers.ts';
  import { daysBetween, instantOf } from '../../referrals/when.ts';
  import type { Evidence } from '../../tasks/classify/types.ts';
  import MarkedText from '../ui/marked-text.svelte';
  import { colourOf } from '../ui/palette.ts';
  import ScrollRegion from '../ui/scroll-region.svelte';
  import type { ProjectCase } from './service/cases.ts';
  import { showDay, showMoment, timeBefore } from './words.ts';

  const SAYS_WHO = /author|clinician|role|profession|written by|\b(type|category|source|title)\b/;

  interface Props {
    open: ProjectCase;
    evidence?: readonly InNote<Evidence>[];
    teams: readonly string[];
    /** Highlighted, and scrolled into view. */
    passage?: InNote<Evidence>;
  }

  const { open, evidence = [], teams, passage }: Props = $props();
  const { notes, bounces, referral } = $derived(open);
  const marks = $derived.by(() => {
    const byNote = notes.map((): Evidence[] => []);
    for (const stretch of evidence) byNote[stretch.index].push(stretch);
    return byNote;
  });
  /** Each bounce goes above the first note that is no newer than it, or else at the end. */
  const bounceAt = $derived(
    bounces.map(({ referred }) => {
      const index = notes.findIndex(({ date }) => date && instantOf(date) <= instantOf(referred));
      return index < 0 ? notes.length : index;
    }),
  );

  /** An author's column may have been read as the notes' labels. */
  function byline({ id, label, metadata = {} }: Document): string {
    const said = Object.entries(metadata).filter(([name]) => SAYS_WHO.test(nameWords(name)));
    return said.map(([, value]) => value).join(' · ') || (label ?? id);
  }

  const strongest = (own: readonly Evidence[]): Evidence | undefined =>
    own.reduce<Evidence | undefined>((a, b) => (a && a.weight >= b.weight ? a : b), undefined);
</script>

{#snippet bouncesAt(index: number)}
  {#each bounces.filter((_, i) => bounceAt[i] === index) as bounce, i (i)}
    <li class="bounce">
      <h3>
        <time datetime={bounce.referred}>{showDay(bounce.referred)}</time>
        <span class="who">Bounced by {bounce.team}</span>
        <span class="hint">{timeBefore(bounce.referred, referral.referred)}</span>
      </h3>
      <p class="muted">
        Discharged after {count(
          daysBetween(bounce.referred, bounce.discharged),
          'day',
        )}{bounce.passedTo ? `, then referred to ${bounce.passedTo}` : ''}.
      </p>
    </li>
  {/each}
{/snippet}

<ScrollRegion label="History">
  <ol translate="no">
    {#each notes as note, index (index)}
      {const best = $derived(strongest(marks[index]))}
      {@render bouncesAt(index)}
      <li style:--tone={best && colourOf(best.label, teams)} style:--strength={best?.weight}>
        <h3>
          {#if note.date}<time datetime={note.date}>{showMoment(note.date)}</time>{/if}
          <span class="who muted">{byline(note)}</span>
          <span class="hint">{timeBefore(note.date ?? '', referral.referred)}</span>
        </h3>
        <MarkedText
          text={note.text}
          marks={marks[index]}
          labels={teams}
          selection={passage?.index === index ? passage : undefined}
        />
      </li>
    {/each}
    {@render bouncesAt(notes.length)}
  </ol>
  {#if notes.length === 0}
    <p class="none muted">This project has no notes of this patient up to the referral.</p>
  {/if}
</ScrollRegion>

<style>
  ol,
  .none {
    padding: 0.9rem 1.1rem 0.2rem;
  }

  li {
    position: relative;
    padding: 0 0 1.1rem 1.5rem;
  }

  li:nth-child(n + 20) {
    content-visibility: auto;
    contain-intrinsic-block-size: auto 10rem;
  }

  /* The line, and on it a dot that is as full as the note's strongest evidence. */
  li:not(:last-child)::before {
    content: '';
    position: absolute;
    inset: 1.3rem auto -0.1rem calc(0.375rem - 1px);
    border-left: 2px solid var(--line);
  }

  li::after {
    content: '';
    position: absolute;
    inset: 0.35rem auto auto 0;
    box-sizing: border-box;
    width: 0.75rem;
    height: 0.75rem;
    border: 2px solid var(--tone, var(--edge));
    border-radius: 50%;
    background: color-mix(in srgb, var(--tone) calc(var(--strength, 0) * 100%), var(--card));
  }

  .bounce {
    --tone: var(--warning);
    --strength: 1;
  }

  .bounce::after {
    border-radius: 2px;
    rotate: 45deg;
  }

  .bounce .who {
    color: var(--warning);
    font-weight: 600;
  }

  h3 {
    display: flex;
    align-items: baseline;
    gap: 0.6rem;
    margin-bottom: 0.1rem;
    font-size: 0.95rem;
    font-weight: 600;
    white-space: nowrap;
  }

  .who {
    flex: 1;
    overflow: hidden;
    font-weight: 400;
    text-overflow: ellipsis;
  }

  li :global(.note-text) {
    font-size: 1.03rem;
  }
</style>
