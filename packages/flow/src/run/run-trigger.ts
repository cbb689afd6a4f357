/** The ways in which a published flow is started. An `alert` is another flow telling it of trouble. */
export const liveTriggers = ['endpoint', 'site', 'openai', 'mcp', 'webhook', 'schedule', 'alert'] as const;
/** What started a run: one of those, a test of a draft, a tool's Test button, a chat message, or a replay. */
export const runTriggers = [...liveTriggers, 'test', 'tool', 'chat', 'replay'] as const;
export type RunTrigger = (typeof runTriggers)[number];

export function isLiveTrigger(trigger: RunTrigger): boolean {
  return (liveTriggers as readonly string[]).includes(trigger);
}
