import { checkReadOptions, readDocument } from '@bridle/documents';
import { withNeeds } from '../../tool-behaviour.ts';
import type { BuiltIn } from './built-in.ts';

export const readFile: BuiltIn<'read_file'> = withNeeds(['files'], async ({ file, ...options }, context) => {
  checkReadOptions(options);
  const { name, type, read } = await context.findFile(file);
  return async () => readDocument({ name, type, bytes: await read() }, options, context);
});
