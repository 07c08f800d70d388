import { hydrate } from 'svelte';
import '../styles/tokens.css';
import '../styles/base.css';
import './report.css';
import type { Contents } from './contents';
import ReportPage from './ReportPage.svelte';

const contents = JSON.parse(document.getElementById('report-data')!.textContent) as Contents;

hydrate(ReportPage, { target: document.getElementById('report')!, props: { contents } });
document.documentElement.style.setProperty('--running-title', `"${CSS.escape(contents.title)}"`);
