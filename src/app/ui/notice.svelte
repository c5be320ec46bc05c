<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    kind?: 'info' | 'warning' | 'error';
    children: Snippet;
    actions?: Snippet;
  }

  const { kind = 'info', children, actions }: Props = $props();
</script>

<div class="notice {kind}" role={kind === 'error' ? 'alert' : 'note'}>
  <span class="mark" aria-hidden="true">{kind === 'info' ? 'i' : '!'}</span>
  <div class="stack">
    <p>{@render children()}</p>
    {#if actions}<div class="row">{@render actions()}</div>{/if}
  </div>
</div>

<style>
  .notice {
    --tone: var(--accent);
    display: flex;
    gap: 0.7rem;
    padding: 0.65rem 0.9rem;
    border: 1px solid color-mix(in srgb, var(--tone) 30%, transparent);
    border-radius: 9px;
    background: var(--accent-wash);
  }

  .warning {
    --tone: var(--warning);
    background: var(--warning-wash);
  }

  .error {
    --tone: var(--error);
    background: var(--error-wash);
  }

  .mark {
    flex: none;
    width: 1.2rem;
    height: 1.2rem;
    margin-top: 0.15rem;
    border-radius: 50%;
    background: var(--tone);
    color: var(--card);
    font-size: 0.8rem;
    font-weight: 700;
    text-align: center;
  }

  .stack {
    gap: 0.6rem;
  }

  .row:not(:has(*)) {
    display: none;
  }
</style>
