import { expect, test, vi } from 'vitest';
import { prepareBuiltIn } from '../../testing/call-built-in.ts';

test('the last note that fits is saved, in the second half', async () => {
  const saveNote = vi.fn(async () => 'note_1');
  const send = await prepareBuiltIn(
    'remember_memory',
    { text: ' Likes tea\n' },
    { saveNote, countNotes: async () => 99 },
  );
  expect(saveNote).not.toHaveBeenCalled();
  expect([await send(), saveNote.mock.calls]).toEqual([{ id: 'note_1' }, [['Likes tea']]]);
});

test.each([
  [' \u200b\n', 0, 'blank'],
  ['a'.repeat(1001), 0, '1000'],
  ['Likes tea\u{e0041}', 0, 'hidden'],
  ['Likes tea', 100, 'limit of 100 notes'],
])('refusal %# comes beforehand', async (text, notes, message) => {
  await expect(prepareBuiltIn('remember_memory', { text }, { countNotes: async () => notes })).rejects.toThrow(message);
});
