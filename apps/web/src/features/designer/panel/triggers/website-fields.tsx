import { DEFAULT_WEBSITE_RATE, type Path } from '@bridle/flow';
import { Link, useParams } from '@tanstack/react-router';
import { Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { Field } from '../../../../ui/field.tsx';
import { useFault } from '../use-setting.ts';
import { ListControl, NumberControl } from '../widgets/plain-controls.tsx';
import type { TriggerKind } from './trigger-kind.ts';

function WebsiteFields({ path }: { path: Path }): ReactNode {
  const { slug } = useParams({ from: '/shell/flows/$slug' });
  const at = (setting: string): Path => [...path, setting];
  return (
    <>
      <Field inline label="Origins" hint="Such as https://www.example.com." error={useFault(at('origins'))}>
        <ListControl path={at('origins')} schema={{ items: { type: 'string' } }} />
      </Field>
      <Field inline label="Per minute" hint="Of all visitors together." error={useFault(at('rate'))}>
        <NumberControl path={at('rate')} schema={{ default: DEFAULT_WEBSITE_RATE }} />
      </Field>
      <Link
        className="link justify-self-start"
        to="/flows/$slug/endpoint"
        params={{ slug }}
        search={{ way: 'website' }}
      >
        Get its chat box once it is published
      </Link>
    </>
  );
}

export const websiteKind: TriggerKind = {
  name: 'website',
  icon: Globe,
  isSingle: true,
  initial: () => ({}),
  Fields: WebsiteFields,
  settings: ['origins', 'rate'],
};
