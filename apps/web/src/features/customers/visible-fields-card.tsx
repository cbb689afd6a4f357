import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { refresh } from '../../shell/refresh.ts';
import { Card } from '../../ui/card.tsx';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { QueryBoundary } from '../../ui/query-boundary.tsx';
import { Switch } from '../../ui/switch.tsx';
import { useCustomerFields } from './use-customers.ts';
import { useVisibleFields } from './use-visible-fields.ts';

interface Change {
  name: string;
  show: boolean;
}

function ChangeDialog({ name, show, onClose }: Change & { onClose: () => void }): ReactNode {
  async function change(): Promise<void> {
    await api.call(show ? 'PUT /api/visible-fields/:name' : 'DELETE /api/visible-fields/:name', { name });
    await refresh('GET /api/visible-fields');
  }

  return (
    <ConfirmDialog
      danger={!show}
      title={show ? `Make ${name} visible?` : `Hide ${name}?`}
      description={
        show
          ? `Every flow’s prompts and templates may then read customer.${name}, and it is not masked in replies. So models can see it, and it is stored with runs unencrypted.`
          : `A flow whose prompts or templates read customer.${name} then fails whenever it runs for a customer, and so do its runs that are waiting.`
      }
      confirmLabel={show ? 'Make visible' : 'Hide'}
      onConfirm={change}
      onOpenChange={onClose}
    />
  );
}

/** A switch for each field in use. `listed` adds those of the customers on show. */
export function VisibleFieldsCard({ listed }: { listed: string[] }): ReactNode {
  const inUse = useCustomerFields();
  const visible = useVisibleFields();
  const [change, setChange] = useState<Change>();
  return (
    <Card
      padded
      title="Visible fields"
      hint="Prompts and templates may read these of any customer, and they are never masked."
    >
      <QueryBoundary query={visible}>
        {(shown) => (
          <div className="flex flex-wrap gap-x-6 gap-y-2 font-mono text-sm">
            {[...new Set(['id', ...[...inUse, ...listed, ...shown].sort()])].map((name) => (
              <Switch
                needs="publish"
                key={name}
                label={name}
                checked={shown.includes(name)}
                onChange={(show) => setChange({ name, show })}
              />
            ))}
          </div>
        )}
      </QueryBoundary>
      {change && <ChangeDialog {...change} onClose={() => setChange(undefined)} />}
    </Card>
  );
}
