import './jitless.ts';
import './app.css';
import { mount } from 'svelte';
import App from './app.svelte';

if (isSecureContext) mount(App, { target: document.body });
else document.body.textContent = 'Bedside needs an https:// address, or one on this computer.';
