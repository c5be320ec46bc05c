<script lang="ts">
  import type { GpuReport } from '../../plan/report.ts';
  import Notice from '../ui/notice.svelte';
  import Speed from './speed.svelte';

  const FINDINGS: Record<GpuReport['state'], string> = {
    right: 'Its answers were right: they matched the processor’s.',
    wrong:
      'Its answers were wrong: they differed from the processor’s. Do not choose it; a newer graphics driver may help.',
    failed: 'It could not finish the test; a newer graphics driver may help.',
    software:
      'This browser only imitates a graphics card, in software. That is far slower than using the processor directly, so it was not timed. If there is a card, turn on graphics acceleration in the browser’s settings.',
    'no-adapter':
      'This browser has WebGPU, but offers no graphics card. There may be none, its driver may be blocked, or graphics acceleration may be off in the browser’s settings.',
    unsupported: isSecureContext
      ? 'This browser has no WebGPU, which Bedside needs to use a graphics card. A current Chrome or Edge has it.'
      : 'Browsers let only an https:// address use the graphics card.',
  };

  const { gpu }: { gpu: GpuReport } = $props();
</script>

<section class="card" aria-label="Graphics card">
  <div class="row spread">
    <h2>Graphics card</h2>
    <span class="muted">{'description' in gpu ? gpu.description : 'Not available'}</span>
  </div>
  {#if 'f32' in gpu}<Speed rates={gpu.f32} />{/if}
  {#if gpu.state === 'wrong' || gpu.state === 'failed'}
    <Notice kind="warning">{FINDINGS[gpu.state]}</Notice>
  {:else}
    <p>{FINDINGS[gpu.state]}</p>
  {/if}
  {#if gpu.state === 'failed'}<p class="hint">{gpu.reason}</p>{/if}
</section>
