import './jitless.ts';
import './app.css';
import './offline/starting.css';
import { mount, type Component } from 'svelte';
import App from './app.svelte';
import { isUseOnly } from './kit/mode.ts';
import { install } from './offline/installation.svelte.ts';

function show(page: Component): void {
  document.body.replaceChildren();
  mount(page, { target: document.body });
}

install();
if (isUseOnly) void import('./kit/kit-app.svelte').then((kit) => show(kit.default));
else show(App);
