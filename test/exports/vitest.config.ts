import { extraTests } from '../extra-config.ts';

export default extraTests('exports');
