<script lang="ts">
  import type { CpuReport } from '../../plan/report.ts';
  import { installation } from '../offline/installation.svelte.ts';
  import Notice from '../ui/notice.svelte';
  import { pagesAMinute } from './pages.ts';
  import Speed from './speed.svelte';

  const { cpu }: { cpu: CpuReport } = $props();
</script>

<section class="card" aria-label="Processor">
  <div class="row spread">
    <h2>Processor</h2>
    <span class="muted">{cpu.description}</span>
  </div>
  <Speed rates={cpu.int8} />
  <p class="hint">
    That is with the usual int8 precision. With f32, it learns from about
    {pagesAMinute(cpu.f32.training)} pages a minute.
  </p>
  {#if !cpu.threaded}
    <Notice kind="warning">
      {#if crossOriginIsolated}
        That was on one core. More can be used now, so test again.
      {:else if !isSecureContext}
        At a plain <code>http://</code> address, browsers allow only one core.
      {:else if installation.copy === 'unavailable'}
        Only one core can be used, because this site does not send the headers for cross-origin
        isolation.
      {:else}
        Only one core can be used until Bedside is reloaded.
      {/if}
    </Notice>
  {/if}
</section>
