import { hydrate } from 'svelte';
import type { ReportData } from '$shared/report';
import '../styles/tokens.css';
import '../styles/base.css';
import './report.css';
import Report from './Report.svelte';

const data = JSON.parse(document.getElementById('report-data')!.textContent) as ReportData;

hydrate(Report, { target: document.getElementById('report')!, props: { data } });
