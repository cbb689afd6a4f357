import type { BuiltIn } from './built-in.ts';

export const delay: BuiltIn<'delay'> =
  ({ seconds }, context) =>
  async () => {
    await context.sleep(seconds);
    return {};
  };
