import { agent } from './agent.ts';
import { code, script } from './code.ts';
import { transforms } from './transforms.ts';
import type { Workload } from './workload.ts';

/** Every workload, by the name that `--workloads` takes. */
export const workloads: Record<string, Workload> = {
  echo: transforms(1),
  chain: transforms(10),
  agent,
  code,
  script,
};
