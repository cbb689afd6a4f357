import { connectModel } from './harness.ts';

export const withBudget = (flow, budget) => ({
  ...flow,
  nodes: flow.nodes.map((node) => (node.kind === 'start' ? { ...node, config: { ...node.config, budget } } : node)),
});

/** The statuses of many calls at once. */
export const race = async (count, call) =>
  (await Promise.all(Array.from({ length: count }, (_, n) => call(n)))).map(({ status }) => status);

export const succeeded = (statuses) => statuses.filter((status) => status === 200).length;

export const capOf = ({ body }) => body.max_tokens ?? body.max_completion_tokens;

/**
 * Makes `fake/any` a model that reads `input` tokens and wants to write `output`, and stops at the request's cap as a real
 * one does. `billed()` is what its vendor would charge for.
 */
export async function connectBillingModel(user, { input = 20, output = 80, before = async () => {} } = {}) {
  let billed = 0;
  const provider = await connectModel(user, async (request, index) => {
    const written = Math.min(output, capOf(request) ?? output);
    billed += input + written;
    await before(request, index);
    const isCut = written < output;
    return { text: isCut ? 'Half' : 'Whole', finish: isCut ? 'length' : undefined, usage: { input, output: written } };
  });
  return { ...provider, billed: () => billed };
}

/** Lets nobody pass until `count` have come. */
export function barrier(count) {
  const { promise, resolve } = Promise.withResolvers();
  let come = 0;
  return () => {
    if (++come === count) resolve();
    return promise;
  };
}

export const tokensUsed = async (user, query = '') => (await user.ok('GET', `/api/usage?${query}`)).total.tokens;
