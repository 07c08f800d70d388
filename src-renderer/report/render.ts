import { render } from 'svelte/server';
import type { ReportMarkup } from '$shared/report';
import Report from './Report.svelte';

export const renderMarkup: ReportMarkup = (data) => render(Report, { props: { data } });
