/** What the flow list is narrowed by. `tag` has commas between its tags, as the API takes them. */
export interface FlowSearch {
  q?: string;
  tag?: string;
}

export function validateFlowSearch({ q, tag }: Record<string, unknown>): FlowSearch {
  return { q: q ? String(q) : undefined, tag: tag ? String(tag) : undefined };
}
