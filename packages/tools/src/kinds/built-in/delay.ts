import { withNeeds } from '../../tool-behaviour.ts';
import type { BuiltIn } from './built-in.ts';

export const delay: BuiltIn<'delay'> = withNeeds(['clock'], ({ seconds }, context) => async () => {
  await context.sleep(seconds);
  return {};
});
