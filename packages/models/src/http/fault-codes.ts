/** Each way in which a provider fails, with what users are told of its cause and its remedy. */
export const wordings = {
  model_unauthorized: ['refused the API key', 'Check the key, and that it may use this model.'],
  model_not_found: ['has no such model or route', 'Check the model’s name and the base URL, which often ends in /v1.'],
  model_quota_exhausted: ['says that the quota is used up', 'Check the plan and billing with the provider.'],
  model_rate_limited: ['is limiting requests', 'Try again later, or raise the limit with the provider.'],
  model_unavailable: ['failed to answer', 'Check that it is running, or try again later.'],
  model_unreachable: ['could not be called', 'Check the provider’s base URL and key.'],
  model_no_tools: ['cannot call tools', 'Choose a model that can, or turn on tool calling on the server.'],
  model_no_files: ['cannot take this image or PDF, which has no text to send instead', 'Choose a model that can.'],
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
} as const;

export type FaultCode = keyof typeof wordings;
