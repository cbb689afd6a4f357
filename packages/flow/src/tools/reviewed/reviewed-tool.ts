import { type CustomTool, type KindsWith, kindOf, type ToolOfKind, toolKinds } from '../kinds/registry.ts';
import type { Review } from '../kinds/tool-kind.ts';
import type { ApiParameter } from './api-parameter.ts';
import { isReplacedKey } from './idempotency.ts';

/** A tool that has a draft, which a person reviews and publishes. */
export type ReviewedTool = ToolOfKind<KindsWith<'review'>>;

export function isReviewed(tool: CustomTool | undefined): tool is ReviewedTool {
  return tool !== undefined && kindOf(tool).review !== undefined;
}

export function reviewOf({ kind }: ReviewedTool): Review<ReviewedTool> {
  return toolKinds[kind].review;
}

/**
 * A draft as it is published. A version is kept for good, so it holds only the examples that it sends: any other was
 * somebody's data, or may yet turn out to be a secret.
 */
export function asPublished<Tool extends ReviewedTool>(tool: Tool): Tool {
  const parameters = tool.parameters.map((parameter): ApiParameter => {
    // Left out, the pasted key is not sent even by a step that switches the gate's own off.
    if (isReplacedKey(tool, parameter))
      return { ...parameter, example: undefined, placeholder: undefined, required: false };
    return parameter.class === 'fixed' ? parameter : { ...parameter, example: undefined };
  });
  const unsent = new Set(parameters.filter(({ example }) => example === undefined).map(({ id }) => id));
  return { ...tool, ...reviewOf(tool).withoutCopies?.(tool, unsent), parameters };
}

/** Such as `GET api.example.com/orders/{order_id}`, or `search mcp.example.com/mcp`. */
export function requestLine(tool: ReviewedTool): string {
  return kindOf(tool).spec(tool, '').summary({});
}
