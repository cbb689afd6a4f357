import type { JsonObject } from '../../../json/json.ts';

const mayWrite = (hints: JsonObject): boolean => hints.readOnlyHint !== true;

/** The gravest first. A hint that is left out promises nothing, as the protocol has it. */
const risks: [isOpen: (hints: JsonObject) => boolean, sentence: string][] = [
  [(hints) => hints.destructiveHint === true, 'The server now says that it may destroy data.'],
  [mayWrite, 'The server no longer says that it only reads.'],
  [
    (hints) => mayWrite(hints) && hints.destructiveHint !== false,
    'The server no longer says that it destroys nothing.',
  ],
  [(hints) => mayWrite(hints) && hints.idempotentHint !== true, 'The server no longer says that it is safe to repeat.'],
  [(hints) => hints.openWorldHint !== false, 'The server no longer says that it stays within its own system.'],
];

/** How a server's hints allow a tool more than they did, in a sentence. Undefined if they do not. */
export function loosening(before: JsonObject = {}, after: JsonObject = {}): string | undefined {
  return risks.find(([isOpen]) => isOpen(after) && !isOpen(before))?.[1];
}
