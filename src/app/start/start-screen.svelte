<script lang="ts">
  import { kitKind, USE_ADDRESS } from '../kit/mode.ts';
  import PlainHttpNotice from '../offline/plain-http-notice.svelte';
  import { address } from '../route.svelte.ts';
  import Notice from '../ui/notice.svelte';
  import { DEMOS } from './demos.ts';
  import ProjectList from './project-list.svelte';
  import { project } from './project.svelte.ts';

  const PATH = [
    ['Label a few notes', 'Bedside suggests answers, and picks the notes that teach it most.'],
    ['Train a model', 'One button. It is then scored on notes that it has never seen.'],
    ['Use it, and see why', 'Each answer shows the words behind it, and flags its own doubts.'],
  ];
</script>

<div class="start stack">
  {#if project.missing}
    <Notice kind="warning">
      That project is not in this browser. It was deleted, was never kept, or belongs to another
      browser.
    </Notice>
  {/if}

  <div class="split">
    <div class="stack">
      <h1 tabindex="-1" {@attach (heading) => heading.focus()}>
        Teach a model to read your clinical notes
      </h1>
      <p class="lead muted">
        Show it a few examples, and it learns to sort the rest. It all happens in this tab: your
        notes are never uploaded, and there is no account.
      </p>
      <div class="row">
        <a class="button primary" href={address({ screen: 'Demo' })}>Open the demo</a>
        <a class="button" href={address({ screen: 'Data' })}>Start from my own notes</a>
        {#if kitKind}<a class="button" href={USE_ADDRESS}>Use this kit’s models</a>{/if}
      </div>
      <p class="hint">The demo sorts fictional referral letters among five hospital teams.</p>
    </div>

    <ol>
      {#each PATH as [title, text] (title)}
        <li><strong>{title}</strong> <span class="muted">{text}</span></li>
      {/each}
    </ol>
  </div>

  <ul aria-label="More demos">
    {#each Object.entries(DEMOS) as [rest, { offer }] (rest)}
      {#if offer}
        <li class="card pane">
          <a href={address({ screen: 'Demo', rest })}>{offer[0]}</a>
          <span class="hint">{offer[1]}</span>
        </li>
      {/if}
    {/each}
  </ul>
  <PlainHttpNotice />
  <ProjectList />
</div>

<style>
  .start {
    width: min(100%, 62rem);
    margin-inline: auto;
  }

  .split {
    align-items: center;
    gap: 2rem 4rem;
    padding-block: 1.5rem 0.75rem;
  }

  h1 {
    font-size: 2.5rem;
    letter-spacing: -0.025em;
    line-height: 1.12;
    text-wrap: balance;
  }

  .lead {
    font-size: 1.15rem;
  }

  .button {
    padding: 0.65rem 1.3rem;
    font-size: 1.05rem;
  }

  ol {
    display: grid;
    gap: 1.2rem;
  }

  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(13rem, 1fr));
    gap: 0.75rem;
  }

  ul li {
    gap: 0.15rem;
    font-weight: 550;
  }

  ol li {
    padding-left: 1rem;
    border-left: 3px solid color-mix(in srgb, var(--accent) 45%, transparent);
  }

  strong {
    display: block;
  }
</style>
