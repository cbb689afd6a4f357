import { BridleError } from '@bridle/flow';
import { ZodError } from 'zod';
import { Fault, type FaultCode } from './fault.ts';

const MAX_QUOTED_CHARACTERS = 500;

const wordings: Record<FaultCode, [cause: string, remedy: string]> = {
  model_unauthorized: ['refused the API key', 'Check the key, and that it may use this model.'],
  model_not_found: ['has no such model or route', 'Check the model’s name and the base URL, which often ends in /v1.'],
  model_quota_exhausted: ['says that the quota is used up', 'Check the plan and billing with the provider.'],
  model_rate_limited: ['is limiting requests', 'Try again later, or raise the limit with the provider.'],
  model_unavailable: ['failed to answer', 'Check that it is running, or try again later.'],
  model_unreachable: ['could not be called', 'Check the provider’s base URL and key.'],
  model_no_tools: ['cannot call tools', 'Choose a model that can, or turn on tool calling on the server.'],
  model_context_exceeded: ['was sent too much text', 'Shorten the prompt or tool results, or choose a larger model.'],
  model_needs_responses: [
    'takes this request only over the Responses API',
    'Set the provider’s protocol to Responses.',
  ],
  model_unfinished: ['gave no answer', 'Try again, or choose another model.'],
  model_refused: ['filtered the prompt', 'Check what the model was sent.'],
  model_rejected: ['rejected the request', 'Check the agent’s model, options and schemas.'],
  model_redirected: ['redirects elsewhere', 'Redirects are not followed: set the base URL to the final address.'],
  model_bad_reply: ['sent a reply that cannot be read', 'Check the provider’s kind, protocol and base URL.'],
};

/** Anything that a request threw, by its cause. */
export function toFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof BridleError)
    return new Fault(error.retryable ? 'model_unavailable' : 'model_unreachable', error.message);
  if (error instanceof ZodError) {
    const [issue] = error.issues;
    return new Fault('model_bad_reply', `${issue?.message} at ${issue?.path.join('.') || 'the top'}`);
  }
  // Its message quotes a fragment of the body, which could be part of the key.
  if (error instanceof SyntaxError) return new Fault('model_bad_reply', 'It is not JSON');
  return new Fault('model_bad_reply', error instanceof Error ? error.message : String(error));
}

export function quote(message: string, apiKey: string): string {
  const spellings = apiKey ? [apiKey, JSON.stringify(apiKey).slice(1, -1), encodeURIComponent(apiKey)] : [];
  const redacted = spellings.reduce((text, spelling) => text.replaceAll(spelling, '[redacted]'), message);
  return redacted.slice(0, MAX_QUOTED_CHARACTERS).replace(/\s+/g, ' ').trim().replace(/\.$/, '');
}

/** Anything that a request threw, as the error that users see. It keeps no `cause`, which could hold the key. */
export function explain(error: unknown, provider: string, apiKey: string, model?: string): BridleError {
  const { code, message, status, retryAfter } = toFault(error);
  const [cause, remedy] = wordings[code];
  const subject = model === undefined ? `Provider "${provider}"` : `Provider "${provider}" (model ${model})`;
  const said = quote(message, apiKey);
  const detail = `${subject} ${cause}${status ? ` (HTTP ${status})` : ''}${said && `: ${said}`}. ${remedy}`;
  const retryable = code === 'model_rate_limited' || code === 'model_unavailable';
  return new BridleError(code, detail, { retryable, retryAfter: retryable ? retryAfter : undefined });
}
