<script lang="ts">
  import { computer } from '../computer/computer.svelte.ts';
  import { describeError } from '../job.svelte.ts';
  import { route } from '../route.svelte.ts';
</script>

<div class="row hint">
  <span class="row promise">
    <svg viewBox="0 0 16 16" width="15" height="15" aria-hidden="true">
      <rect x="3" y="7" width="10" height="7" rx="1.5" />
      <path d="M5.5 7V4.5a2.5 2.5 0 0 1 5 0V7" />
    </svg>
    Notes never leave this computer
  </span>
  <!-- Finding the device loads TensorFlow.js, which the first screen does without. -->
  {#if route.screen !== 'Start' || route.project}
    <span class="device" role="status" aria-label="Device">
      {#await computer.device}
        Finding a device…
      {:then { description }}
        <span title={description}>{description}</span>
      {:catch error}
        <span title={describeError(error)}>Device unavailable</span>
      {/await}
    </span>
  {/if}
</div>

<style>
  div {
    gap: 0 0.6rem;
    font-size: 0.8rem;
  }

  .promise {
    gap: 0.35rem;
  }

  svg {
    fill: none;
    stroke: var(--accent);
    stroke-width: 1.5;
  }

  .device {
    max-width: 10rem;
    padding: 0 0.55rem;
    overflow: hidden;
    border-radius: 1rem;
    background: var(--accent-wash);
    color: var(--text);
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
