import { type FlowFile, flowFile, mapValues } from '@bridle/flow';
import deliveryAgent from '../../../../../examples/delivery-agent.json' with { type: 'json' };
import orderSummary from '../../../../../examples/order-summary.json' with { type: 'json' };
import ticketTriage from '../../../../../examples/ticket-triage.json' with { type: 'json' };

/** What a new account starts with, by slug. They need no key and no network. */
export const examples: Record<string, FlowFile> = mapValues(
  { 'delivery-agent': deliveryAgent, 'ticket-triage': ticketTriage, 'order-summary': orderSummary },
  (example) => flowFile.parse(example),
);
