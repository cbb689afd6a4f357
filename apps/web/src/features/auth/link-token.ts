/** A link's token is its fragment, which no proxy or log sees. A sentence's full stop or bracket is often copied with it. */
export function tokenIn({ hash }: { hash: string }): string {
  return /^[\w-]{0,200}/.exec(hash)?.[0] ?? '';
}
