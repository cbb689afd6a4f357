import type { RunTrigger } from '@bridle/flow';

export const triggerNames: Record<RunTrigger, string> = {
  endpoint: 'Endpoint',
  site: 'Website',
  openai: 'OpenAI client',
  mcp: 'MCP',
  webhook: 'Webhook',
  schedule: 'Schedule',
  alert: 'Alert',
  test: 'Test run',
  tool: 'Tool test',
  chat: 'Chat',
  replay: 'Replay',
};
