<!-- @component The headline of each view, as the way into it. -->
<script lang="ts">
  import type { ClassTask } from '../../../tasks/classify/types.ts';
  import { callProject } from '../../connection.ts';
  import { link } from '../../route.svelte.ts';
  import type { RunProps } from '../../tasks/views.ts';
  import Loaded from '../../ui/loaded.svelte';
  import { TRENDS } from '../words.ts';
  import { commonestError, surestBand, toCheck } from './sentences.ts';

  const { run }: RunProps<ClassTask> = $props();

  async function gather({ id, summary }: RunProps<ClassTask>['run']): Promise<string[][]> {
    const [errors, found, calibration, curve] = await callProject(({ review }) =>
      Promise.all([
        review.errors(id),
        review.suspects(id),
        review.calibration(id),
        review.curve(id),
      ]),
    );
    const open = found && found.total - found.suspects.filter(({ decision }) => decision).length;
    return [
      typeof errors === 'object' && [
        'errors',
        commonestError(errors.value.counts),
        'See its errors',
      ],
      found?.checked && ['labels', toCheck(open ?? 0), 'Check the labels'],
      typeof calibration === 'object' && [
        'confidence',
        surestBand(calibration.value, summary.multiLabel),
        'See its confidence',
      ],
      curve?.outlook && ['curve', TRENDS[curve.outlook.trend], 'See the learning curve'],
    ].filter((card) => Array.isArray(card));
  }
</script>

<Loaded promise={gather(run)}>
  {#snippet children(cards)}
    {#if cards.length > 0}
      <ul aria-label="What stands out">
        {#each cards as [path, sentence, action] (path)}
          <li class="card">
            <p>{sentence}.</p>
            <a href={link('Results', path)}>{action}</a>
          </li>
        {/each}
      </ul>
    {/if}
  {/snippet}
</Loaded>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr));
    gap: 1rem;
  }

  li {
    justify-content: space-between;
    gap: 0.35rem;
    padding-block: 0.9rem;
  }

  p {
    font-weight: 550;
  }
</style>
