import type { ProviderKind, ProviderProtocol } from '@bridle/flow';

/** What each kind of provider is called. */
export const kindLabels: Record<ProviderKind, string> = {
  openai: 'OpenAI',
  anthropic: 'Anthropic',
  google: 'Google',
  'openai-compatible': 'Compatible',
};

export const protocolLabels: Record<ProviderProtocol, string> = {
  responses: 'Responses',
  'chat-completions': 'Chat Completions',
};

/** Local servers that speak OpenAI's protocol, at the address where each listens by default. */
export const compatiblePresets = [
  { label: 'Ollama', name: 'ollama', baseUrl: 'http://127.0.0.1:11434/v1' },
  { label: 'vLLM', name: 'vllm', baseUrl: 'http://127.0.0.1:8000/v1' },
  { label: 'llama.cpp', name: 'llama-cpp', baseUrl: 'http://127.0.0.1:8080/v1' },
];
