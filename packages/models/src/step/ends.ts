/** `failed` is a fault of the moment, which another try may not have. */
export type EndMeaning = 'complete' | 'length' | 'filtered' | 'failed';

// One table for all protocols, since gateways pass on the words of the vendor behind them.
const words: Record<EndMeaning, string> = {
  complete: 'stop completed end_turn stop_sequence eos eos_token tool_calls tool_use function_call',
  length: 'length max_tokens max_output_tokens model_length model_context_window_exceeded continuation',
  filtered: `refusal content_filter content_filtered guardrail_intervened sensitive safety recitation language blocklist
    prohibited_content spii model_armor image_safety image_prohibited_content image_recitation prompt_blocked`,
  failed: `error failed abort network_error insufficient_system_resource schema_enforcement_failed malformed_response
    malformed_function_call function_call_filter unexpected_tool_call`,
};

const meanings = new Map(
  Object.entries(words).flatMap(([meaning, list]) => list.split(/\s+/).map((word) => [word, meaning as EndMeaning])),
);

/** What a provider's reason for ending a reply means, if it is a known one. Gemini's gateway writes `word: DETAIL`. */
export function meaningOfEnd(end: string): EndMeaning | undefined {
  return meanings.get(end.toLowerCase().replace(/:.*/s, ''));
}
