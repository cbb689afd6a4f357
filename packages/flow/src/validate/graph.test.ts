import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Graph } from './graph.ts';

const ids = ['a', 'b', 'c', 'd', 'e', 'f', 'g'];
const id = fc.constantFrom(...ids);

test('isUpstream agrees with upstreamOf, with tools, containers and cycles', async () => {
  const edges = fc.array(fc.record({ from: id, to: id, port: fc.constantFrom(undefined, undefined, 'tools') }));
  await fc.assert(
    fc.property(edges, fc.array(fc.option(id, { nil: undefined }), { maxLength: 3 }), (edges, parents) => {
      const nodes = ids.map((id, index) => ({ id, kind: 'agent', config: {}, parent: parents[index] }));
      const graph = new Graph({ nodes, edges });
      for (const reader of ids)
        expect(ids.filter((other) => graph.isUpstream(other, reader))).toEqual(
          ids.filter((other) => graph.upstreamOf(reader).has(other)),
        );
    }),
    { seed: 10, numRuns: 300 },
  );
});
