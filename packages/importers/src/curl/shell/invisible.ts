import type { Stretch } from '../../stretch.ts';

/** Characters that pages and chats add, and nobody sees. A joiner or a selector that follows a script or an emoji is spelling. */
const invisible =
  /(?:(?<![[\p{L}\p{M}\p{Extended_Pictographic}\p{Emoji_Component}]--\p{ASCII}])\p{DI}|[\p{DI}--[\p{Join_C}\p{VS}\p{Emoji_Component}]])\p{DI}*/gv;

export function withoutInvisible(text: string): string {
  return text.replace(invisible, '');
}

/** The text with its invisible characters only inside `kept`, which are places in the text without any, in order. */
export function withInvisibleOnlyIn(text: string, kept: readonly Stretch[]): string {
  let removed = 0;
  let next = 0;
  return text.replace(invisible, (run: string, index: number) => {
    const at = index - removed;
    removed += run.length;
    while ((kept[next]?.end ?? Infinity) < at) next++;
    return (kept[next]?.start ?? Infinity) <= at ? run : '';
  });
}
