import { asText, type FlowNode, startOf, type Validation, type ValidationContext, validateFlow } from '@bridle/flow';
import type { Conclusion, Harm } from './conclusion.ts';
import { fingerprintOf } from './fingerprint.ts';
import type { CallFlow, Trace } from './trace.ts';
import { extended, kindOf, mixed, objectOf, partOf, pathOf, type Trail, trailFrom, type Value } from './value.ts';

/** Past this many kinds of input to one flow, its fields are no longer told apart. That keeps the time linear. */
const MOST_KINDS_OF_INPUT = 16;
/** Nor are those of an object with more than this many. */
const MOST_FIELDS = 100;

const isWide = ({ fields }: Value): boolean => (fields?.size ?? 0) > MOST_FIELDS;

/** The value with each trail replaced, and its fields kept to a depth. */
function withTrails(
  value: Value,
  depth: number,
  replace: (trail: Trail, kind: 'untrusted' | 'private') => Trail | undefined,
): Value {
  const keepsParts = depth > 0 && !isWide(value);
  const inner = (part: Value): Value => withTrails(part, depth - 1, replace);
  return {
    untrusted: value.untrusted && replace(value.untrusted, 'untrusted'),
    private: value.private && replace(value.private, 'private'),
    isNarrow: value.isNarrow,
    hasFixedHost: value.hasFixedHost,
    fields:
      keepsParts && value.fields ? new Map([...value.fields].map(([key, part]) => [key, inner(part)])) : undefined,
    rest: keepsParts && value.rest ? inner(value.rest) : undefined,
  };
}

function signatureOf(input: Value): string {
  const fields = [...(input.fields ?? [])].map(([key, field]) => [key, kindOf(field)]);
  return JSON.stringify([kindOf(input), input.rest && kindOf(input.rest), fields]);
}

function inCallersTerms(called: Conclusion, { id, config }: FlowNode, input: Value, caller: Trace): Conclusion {
  const own = caller.source(id, `the answer of "${id}"`);
  const output = withTrails(called.output, 2, (trail, kind) => {
    const given = trail.source.isArgument ? extended(input[kind], id) : undefined;
    const unscoped = trail.unscoped ? own.source : input[kind]?.unscoped;
    return { ...(given ? { ...given, sources: given.sources | trail.sources, newest: own.newest } : own), unscoped };
  });
  const harms = called.harms.map((harm): Harm => {
    const trail = harm.trail?.source.isArgument ? input.untrusted : undefined;
    const nodes = [...pathOf(trail, id), ...harm.nodes.map((inner) => `${id}/${inner}`)];
    const fingerprint = fingerprintOf([harm.fingerprint, nodes, trail?.sources]);
    return { ...harm, nodes, trail, fingerprint, fix: undefined, inFlow: harm.inFlow ?? asText(config.flow) };
  });
  return { ...called, output, harms };
}

/** Follows calls into other flows. Each is judged once for each kind of input, however often it is called. */
export function flowCaller(
  context: ValidationContext,
  conclude: (called: Validation, input: Value) => Conclusion,
): CallFlow {
  const known = new Map<string, { validation: Validation; byInput: Map<string, Conclusion> }>();
  const underWay = new Set<string>();
  return (node, given, caller) => {
    const slug = asText(node.config.flow);
    const file = context.flows?.(slug);
    if (!file || underWay.has(slug)) {
      const answer = caller.source(node.id, `the answer of "${node.id}"`);
      return { output: mixed([{ untrusted: answer }, given]), harms: [], writes: false, spends: [] };
    }
    const called = known.get(slug) ?? { validation: validateFlow(file, context), byInput: new Map() };
    known.set(slug, called);
    const isTold =
      !isWide(given) && (called.byInput.size < MOST_KINDS_OF_INPUT || called.byInput.has(signatureOf(given)));
    const input = isTold ? given : objectOf([], partOf(given, [null]));
    const signature = signatureOf(input);
    if (!called.byInput.has(signature)) {
      const start = startOf(file)?.id ?? 'start';
      const argument = trailFrom({ node: start, name: 'the input that it is handed', isArgument: true }, 0);
      underWay.add(slug);
      called.byInput.set(
        signature,
        conclude(
          called.validation,
          withTrails(input, 1, () => argument),
        ),
      );
      underWay.delete(slug);
    }
    return inCallersTerms(called.byInput.get(signature), node, given, caller);
  };
}
