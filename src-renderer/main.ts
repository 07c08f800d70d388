import '@fontsource-variable/inter';
import './styles/tokens.css';
import './styles/base.css';
import { mount } from 'svelte';
import App from './App.svelte';
import { saveImagesWith } from './charts/image';
import { COMMANDS } from './commands';
import { keepFocus } from './frame/focus';
import { attempt, saveFile, showError, startStore } from './store.svelte';

window.addEventListener('unhandledrejection', ({ reason }) => showError(reason));
saveImagesWith(saveFile);
mount(App, { target: document.body });
keepFocus();
void attempt(startStore((name) => void COMMANDS[name]()));
