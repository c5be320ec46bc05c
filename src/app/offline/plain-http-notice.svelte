<script lang="ts">
  import Notice from '../ui/notice.svelte';
</script>

{#if !isSecureContext}
  <Notice>
    Everything works at this plain <code>http://</code> address, on one processor core. With HTTPS, Bedside
    could use several cores or a graphics card, work offline, and ask the browser not to clear your projects.
    Whoever runs this site can turn it on.
  </Notice>
{/if}
