import type { Json } from '@bridle/flow';
import type { ReactNode } from 'react';
import { onlyFiles } from '../../file-schemas.ts';
import { ValueFiles } from '../../ui/value-files.tsx';
import { JsonText } from './json-text.tsx';
import { ValueBox } from './text-view.tsx';

/** A value in full as coloured JSON, in a scrolling box, with redaction markers as class chips. Its files get cards. */
export function JsonView({ value }: { value: Json }): ReactNode {
  return (
    <>
      <ValueFiles value={value} />
      {!onlyFiles(value) && (
        <ValueBox>
          <JsonText value={value} />
        </ValueBox>
      )}
    </>
  );
}
