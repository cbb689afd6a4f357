import type { Path } from '@bridle/flow';
import { DEFAULT_WEBSITE_RATE } from '@bridle/flow/triggers/website';
import type { ReactNode } from 'react';
import { Field } from '../../../ui/field.tsx';
import { useFault } from '../../designer/panel/use-setting.ts';
import { ListControl, NumberControl } from '../../designer/panel/widgets/plain-controls.tsx';
import { WayLink } from '../way-link.tsx';

export function WebsiteFields({ path }: { path: Path }): ReactNode {
  const at = (setting: string): Path => [...path, setting];
  return (
    <>
      <Field inline label="Origins" hint="Such as https://www.example.com." error={useFault(at('origins'))}>
        <ListControl path={at('origins')} schema={{ items: { type: 'string' } }} />
      </Field>
      <Field inline label="Per minute" hint="Of all visitors together." error={useFault(at('rate'))}>
        <NumberControl path={at('rate')} schema={{ default: DEFAULT_WEBSITE_RATE }} />
      </Field>
      <WayLink way="website">Get its chat box once it is published</WayLink>
    </>
  );
}
