import { app } from './app.ts';
import { gate } from './gate.ts';
import { history } from './history.ts';
import { large } from './large.ts';
import { loops } from './loops.ts';
import type { Probe } from './probe.ts';
import { sandbox } from './sandbox.ts';
import { shaping } from './shaping.ts';

/** Every probe, by the name that `--probes` takes. */
export const probes: Record<string, Probe> = { gate, shaping, sandbox, loops, large, history, app };
