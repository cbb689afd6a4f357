import { hidesFields, isFile, type Json, type ToolBinding } from '@bridle/flow';

/** What a model is told in place of prose that a shape keeps from it. */
export const TEXT_WITHHELD =
  'Its reply is plain text, and this tool shows only chosen fields, so the text is in the run’s record alone.';

/** A reply as its tool's shape leaves it. Of prose nothing passes, and a bare `{}` would read as "nothing was found". */
export function shapedReply({ shape, spec }: ToolBinding, reply: Json): Json {
  if (!shape || isFile(reply)) return reply;
  const isWithheld = typeof reply === 'string' && reply !== '' && spec.shape && hidesFields(spec.shape);
  return isWithheld ? { note: `The tool answered. ${TEXT_WITHHELD}` } : shape(reply);
}
