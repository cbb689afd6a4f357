import { type Exposure, switchedOn, triggerSpecOf } from '@bridle/flow';

/** A trigger with which someone who has no key can start runs. */
export interface Entrance extends Exposure {
  kind: string;
  id: string;
  hasCustomer: boolean;
}

/** Those that are on, among a start node's `triggers`. */
export function keylessEntrances(triggers: unknown): Entrance[] {
  return switchedOn(triggers).flatMap((trigger) => {
    const { kind, id } = trigger;
    const { exposure, runs } = triggerSpecOf(kind);
    return exposure ? { ...exposure(trigger), kind, id, hasCustomer: runs.customerIsNamed !== undefined } : [];
  });
}
