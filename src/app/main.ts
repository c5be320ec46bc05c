import './jitless.ts';
import './app.css';
import './offline/starting.css';
import { mount } from 'svelte';
import App from './app.svelte';
import { install } from './offline/installation.svelte.ts';

install();
document.body.replaceChildren();
mount(App, { target: document.body });
