import { asText, type FlowFile, Graph, limits } from '@bridle/flow';
import { evaluate, type Read } from './evaluate.ts';
import { inOrder } from './in-order.ts';
import { mixed, objectOf, partOf, textIn, trailFrom, trusted, type Value } from './value.ts';
import { withinSchema } from './within-schema.ts';

/** Sub-flows that each call several more would otherwise take exponential time. */
const FOLLOWED_CALLS = 100;

/** By a step's key, why it is told of a caller's earlier messages. A sub-flow whose file is not at hand is `unknown`. */
export type Listeners = ReadonlyMap<string, 'memory' | 'message' | 'unknown'>;

/**
 * The agents that talk with a flow's caller. Earlier messages are a stranger's free text, so they go only where the
 * scan expects some already: `input.message` is followed by the scan's own rules, through set and code nodes and into sub-flows.
 */
export function listenersOf(root: FlowFile, flows: (slug: string) => FlowFile | undefined): Listeners {
  const listeners = new Map<string, 'memory' | 'message' | 'unknown'>();
  let calls = 0;

  function follow(flow: FlowFile, given: Value, keyPrefix: string, depth: number): void {
    const graph = new Graph(flow);
    const values = new Map<string, Value>();
    const read: Read = ([name, ...path]) => partOf(values.get(asText(name)) ?? trusted, path);
    for (const { id, kind, config } of inOrder(graph).get(undefined) ?? []) {
      const key = keyPrefix + id;
      if (graph.isAttached(id)) continue;
      if (kind === 'start') {
        const input = withinSchema(given, config.input);
        values.set(id, input).set('input', input);
      } else if (kind === 'set') values.set(id, evaluate(config.value, read));
      else if (kind === 'code') values.set(id, mixed([evaluate(config.with, read)]));
      else if (kind === 'agent') {
        if (config.memory) listeners.set(key, 'memory');
        else if (textIn(mixed([evaluate(config.prompt, read), evaluate(config.instructions, read)])))
          listeners.set(key, 'message');
      } else if (kind === 'flow') {
        const input = evaluate(config.input, read);
        if (!textIn(input) || depth >= limits.flowDepth || calls++ >= FOLLOWED_CALLS) continue;
        const called = flows(asText(config.flow));
        if (called) follow(called, input, `${key}/`, depth + 1);
        else listeners.set(key, 'unknown');
      }
    }
  }

  const message = { untrusted: trailFrom({ node: 'input', name: 'the message' }, 0) };
  follow(root, objectOf([['message', message]], trusted), '', 0);
  return listeners;
}
