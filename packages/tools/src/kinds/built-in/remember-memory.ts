import { limits, refusal } from '@bridle/flow';
import { invalidArguments } from '../../failures.ts';
import { withNeeds } from '../../tool-behaviour.ts';
import type { BuiltIn } from './built-in.ts';

export const rememberMemory: BuiltIn<'remember_memory'> = withNeeds(['notes'], async (values, context) => {
  const text = values.text.trim();
  if (!/[^\s\p{C}\p{DI}]/u.test(text)) throw invalidArguments('text is blank.');
  // Whoever approves a note must be able to see all that later models will read.
  if (
    /(?![\t\n\r])[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/u.test(
      text.replace(/\p{RGI_Emoji_Tag_Sequence}/gv, ''),
    )
  ) {
    throw invalidArguments('text has a control or hidden character. Write the note as plain text.');
  }
  if ((await context.countNotes()) >= limits.notes) {
    throw refusal('too_many_notes', `Memory is at its limit of ${limits.notes} notes. The user must delete one first.`);
  }
  return async () => ({ id: await context.saveNote(text) });
});
