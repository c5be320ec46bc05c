<script lang="ts">
  import type { CpuReport } from '../../plan/report.ts';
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
      Only one thread can run, because this site is served without cross-origin isolation. Open
      Bedside with <code>bedside app</code> to use more.
    </Notice>
  {/if}
</section>
