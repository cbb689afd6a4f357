import type { Acceptance } from '@bridle/api';
import type { Finding } from '@bridle/scan';

/** A finding, and its acceptance if it has one. `flow` is set for one in a flow that calls the open one. */
export type JudgedFinding = Finding & { acceptance?: Acceptance; flow?: string };
