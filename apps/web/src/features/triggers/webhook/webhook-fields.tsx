import { asText, type Path } from '@bridle/flow';
import { DEFAULT_WEBHOOK_RATE } from '@bridle/flow/triggers/webhook';
import type { ReactNode } from 'react';
import { Field } from '../../../ui/field.tsx';
import { Select } from '../../../ui/select.tsx';
import { useFault, useSetting } from '../../designer/panel/use-setting.ts';
import { LineControl, ListControl, NumberControl } from '../../designer/panel/widgets/plain-controls.tsx';
import { WayLink } from '../way-link.tsx';
import { signatureNames } from './signature-names.ts';

const answers = { accepted: '202, at once', output: 'The run’s output' };

const repeats = { id: 'The same id', body: 'The same body' };

export function WebhookFields({ path }: { path: Path }): ReactNode {
  const at = (setting: string): Path => [...path, setting];
  const [signature = 'none', setSignature] = useSetting(at('signature'));
  const [wait, setWait] = useSetting(at('wait'));
  const [byBody, setByBody] = useSetting(at('onceForEachBody'));
  return (
    <>
      <Field inline label="Signature" error={useFault(at('signature'))}>
        <Select<string> value={asText(signature)} options={signatureNames} onChange={setSignature} />
      </Field>
      <Field inline label="Answer" error={useFault(at('wait'))}>
        <Select
          value={wait === true ? 'output' : 'accepted'}
          options={answers}
          onChange={(answer) => setWait(answer === 'output' || undefined)}
        />
      </Field>
      <Field inline label="Per minute" error={useFault(at('rate'))}>
        <NumberControl path={at('rate')} schema={{ default: DEFAULT_WEBHOOK_RATE }} />
      </Field>
      <Field inline label="Headers" hint="Read as request.headers['x-event']." error={useFault(at('headers'))}>
        <ListControl path={at('headers')} schema={{ items: { type: 'string' } }} />
      </Field>
      <Field
        inline
        label="Id header"
        hint="The header that identifies a delivery, if not the sender’s usual one."
        error={useFault(at('deliveryHeader'))}
      >
        <LineControl path={at('deliveryHeader')} schema={{}} />
      </Field>
      <Field inline label="Duplicates have" error={useFault(at('onceForEachBody'))}>
        <Select
          value={byBody === true ? 'body' : 'id'}
          options={repeats}
          onChange={(same) => setByBody(same === 'body' || undefined)}
        />
      </Field>
      <WayLink way="webhooks">Get its URL once it is published</WayLink>
    </>
  );
}
