import { checkWritable, writeDocument } from '@bridle/documents';
import { withNeeds } from '../../tool-behaviour.ts';
import type { BuiltIn } from './built-in.ts';

export const writeFile: BuiltIn<'write_file'> = withNeeds(['files'], (content, context) => {
  checkWritable(content);
  return async () => {
    const { bytes, type } = await writeDocument(content, context);
    return context.saveFile({ name: content.name, type, content: bytes });
  };
});
