import { config } from 'zod';

// Zod probes for eval as each schema is defined, which the content security policy would report.
config({ jitless: true });
