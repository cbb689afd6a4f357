import { hash } from 'node:crypto';
import { refusal, type ToolBinding } from '@bridle/flow';
import type { ToolContext } from '../tool-behaviour.ts';
import type { ProtectedValues } from './protected-values.ts';
import type { Caller, CallStep, GateServices } from './seams.ts';

function notAllowed(destination: string): never {
  throw refusal('not_allowed', `${destination} is not on the list of what this tool may reach.`);
}

/** Lends a tool what one call may use, within the binding's limits. */
export function toolContext(
  services: GateServices,
  caller: Caller,
  binding: ToolBinding,
  step: CallStep,
  protectedValues: ProtectedValues,
): ToolContext {
  return {
    signal: step.signal,
    egress: services.egress,
    now: step.scope.now,
    accept: binding.accept,
    idempotencyKey: binding.idempotent ? hash('sha256', `${caller.runId}/${step.state.key}`).slice(0, 32) : undefined,
    checkUrl(url) {
      if (binding.allow && !binding.allow.hasUrl(url)) notAllowed(url.host);
      protectedValues.checkOrigin(binding, url);
    },
    checkRecipient(address) {
      if (binding.allow && !binding.allow.hasRecipient(address)) notAllowed(address);
    },
    redact: (text) => protectedValues.redactor([]).text(text),
    mailSettings: services.mailSettings,
    sleep: (seconds) => step.sleep(seconds),
  };
}
