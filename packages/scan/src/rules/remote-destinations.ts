import { type ApiParameter, asText, isReviewed } from '@bridle/flow';
import { writtenHost, writtenRecipient } from '../destination.ts';
import { evaluate } from '../evaluate.ts';
import { mixed, partOf, type Trail, trusted } from '../value.ts';
import { withinSchema } from '../within-schema.ts';
import { powersOf, type Rule, setting, type Verdict } from './rule.ts';

/** Whether an argument says where the server is to go, judged by its format and its name. */
function placeIn({ name, schema, description }: ApiParameter, mayWrite: boolean): 'address' | 'recipient' | undefined {
  const words = name.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();
  if (/^(?:uri|url|hostname)$/.test(asText(schema.format)) || /(?:^|[_-])(?:url|uri|webhook|hostname)s?$/.test(words))
    return 'address';
  const isTo = words === 'to' && /mail|recipient|phone/i.test(description + JSON.stringify(schema));
  return mayWrite && (isTo || /(?:^|[_-])(?:recipients?|b?cc|to_(?:email|address)\w*)$/.test(words))
    ? 'recipient'
    : undefined;
}

/**
 * SSRF and DATA_EXFILTRATION: untrusted text tells an MCP server where to go. The server makes that request, so neither
 * an `allow` list nor the address guard applies to it.
 */
export const remoteDestinations: Rule = (node, { trace }) => {
  const { id } = node;
  const use = trace.tools.get(id);
  const tool = use?.binding.spec.custom?.definition;
  if (!use?.binding.spec.remoteServer || !isReviewed(tool)) return [];
  const read = trace.readerFor(id);
  const contract = use.binding.definition?.parameters;
  const filled = contract ? withinSchema(trace.askedBy(id), contract) : trusted;
  const held = mixed([filled, evaluate(use.fixed, read)]).private;

  function chooserOf({ argument }: ApiParameter, isAddress: boolean): Trail | undefined {
    const written = use?.fixed[argument];
    if (written === undefined) {
      const value = partOf(filled, [argument]);
      return isAddress && value.hasFixedHost ? undefined : value.untrusted;
    }
    const open = [written].flat().map((each) => (isAddress ? writtenHost : writtenRecipient)(asText(each), read));
    return open.find(Boolean)?.chooser;
  }

  return tool.parameters.flatMap((parameter): Verdict[] => {
    const place = parameter.class === 'ai' ? placeIn(parameter, use.mayWrite) : undefined;
    const trail = place && chooserOf(parameter, place === 'address');
    if (!trail) return [];
    const isApproved = use.alwaysAsks || trace.isApproved(id, trail);
    const leaks = place === 'recipient' || held !== undefined;
    const chooser = contract ? `A model that has read ${trail.source.name}` : `Text from ${trail.source.name}`;
    const leak = held ? `, and so send a stranger private data from ${held.source.name}` : '';
    const advice = isApproved
      ? 'A person approves it first, and must check where it goes.'
      : 'Set it yourself, hold it to an enum, or have a person approve each call.';
    return [
      {
        category: leaks ? 'DATA_EXFILTRATION' : 'SSRF',
        severity: isApproved ? 'low' : leaks ? 'high' : 'medium',
        trail,
        explanation: `${chooser} can choose the ${place} that "${id}" gives its MCP server in ${parameter.argument}${leak}. ${advice}`,
        facts: [powersOf(node, trace), parameter.argument, held?.sources],
        fix: isApproved ? undefined : setting('Ask a person before each call', id, 'approval', 'always'),
      },
    ];
  });
};
