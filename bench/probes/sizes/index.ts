import { timeGrowth } from '../growth.ts';
import type { Probe } from '../probe.ts';
import { accountCases } from './account.ts';
import { agentCases } from './agents.ts';
import { flowCases } from './flows.ts';
import { importCases } from './imports.ts';
import { maskingCases } from './masking.ts';
import { templateCases } from './templates.ts';

/** How the time of each feature grows with its input. */
export const sizes: Probe = async (subject) => {
  await subject.api('PUT', '/api/providers/mock', { kind: 'openai-compatible', baseUrl: `${subject.standInUrl}/v1` });
  return timeGrowth(subject, [
    ...flowCases,
    ...templateCases,
    ...agentCases,
    ...importCases,
    ...accountCases,
    ...maskingCases,
  ]);
};
