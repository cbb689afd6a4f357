import { type FlowNode, readPath, stringsIn } from '@bridle/flow';
import { piecesOf } from './pieces.ts';
import { keylessEntrances } from './rules/entrances.ts';
import { isBoundedOverTime } from './rules/keyless.ts';
import type { Evidence, Verdict } from './rules/rule.ts';
import type { ToolUse } from './tool-use.ts';
import type { Trail } from './value.ts';

type Judgement = Pick<Verdict, 'severity'> & { advice: string };

const HOLD_TO_ONE = 'In the input schema, make that field a string with the format "email".';

/** With a key, it is the workspace's own application that names the address. Without one, the mails need a bound. */
function judge(isOneAddress: boolean, isOpen: boolean, isBounded: boolean): Judgement {
  if (!isOpen) {
    return isOneAddress
      ? {
          severity: 'low',
          advice:
            'It sends only your own words, to one address. List the recipients that it may reach if you know them.',
        }
      : {
          severity: 'medium',
          advice: `It sends only your own words, but maybe to a list of names and addresses. ${HOLD_TO_ONE}`,
        };
  }
  const open = 'It sends only your own words, but a stranger with no key can have them sent to anyone';
  if (isOneAddress && isBounded) return { severity: 'medium', advice: `${open}, as often as the budget allows.` };
  const remedies = [
    !isOneAddress && HOLD_TO_ONE,
    !isBounded && 'Set a daily or monthly budget of credits on the start node.',
  ];
  return { severity: 'high', advice: [`${open}.`, ...remedies.filter(Boolean)].join(' ') };
}

/**
 * Judges a step that mails nothing but its author's words to an address in the run's input.
 * It goes by the text, since a value that the scan trusts may still be a customer's field, a stored note or a model's.
 */
export function constantMailToCaller(
  { parent }: FlowNode,
  { binding, fixed }: ToolUse,
  { source }: Trail,
  { trace, budget }: Evidence,
): Judgement | undefined {
  const { to, ...content } = fixed;
  // A calling flow may have the address from a model or a page.
  if (typeof to !== 'string' || binding.definition || parent !== undefined || source.isArgument) return undefined;
  if ([...stringsIn(content)].some(([, text]) => /\{[{%]/.test(text))) return undefined;

  const [piece, ...more] = piecesOf(to);
  if (more.length > 0 || typeof piece !== 'object' || !('references' in piece) || !piece.filters) return undefined;
  const [[root, ...path] = [], ...others] = piece.references;
  if (root !== 'input' || others.length > 0) return undefined;

  const place = ['input', ...path.flatMap((key) => ['properties', String(key)])];
  const start = trace.graph.nodes.get(source.node)?.config ?? {};
  const stated = (keyword: string): unknown => readPath(start, [...place, keyword]);
  const isOneAddress = piece.filters.length === 0 && stated('type') === 'string' && stated('format') === 'email';
  const isOpen = keylessEntrances(start.triggers).some(({ guard }) => guard !== 'signature');
  return judge(isOneAddress, isOpen, isBoundedOverTime(budget, 'credits'));
}
