import type { Program } from '@bridle/engine';
import type { FileValue, JsonObject } from '@bridle/flow';

/** Whether a flow reads `input.attachments`. Any other would answer as if it had seen a message's files. */
export function takesAttachments({ reads }: Program): boolean {
  return reads.some(([root, field]) => root === 'input' && field === 'attachments');
}

/** The input of a run that a chat message starts. */
export function messageInput(flow: Program, message: string, attachments: FileValue[] = []): JsonObject {
  return takesAttachments(flow) ? { message, attachments } : { message };
}
