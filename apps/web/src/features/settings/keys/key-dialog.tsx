import { type ReactNode, useState } from 'react';
import { Field } from '../../../ui/field.tsx';
import { FormDialog } from '../../../ui/form-dialog.tsx';
import { Input } from '../../../ui/input.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { Select } from '../../../ui/select.tsx';
import { useRefusal } from '../../workspaces/use-workspace.ts';
import { FlowChoice, ToolChoice } from './key-reach.tsx';
import { expiryIn, lifetimes } from './lifetimes.ts';

import { type NewKey, useCreateKey } from './use-create-key.ts';

const reaches = [
  { value: 'flows', label: 'Run what you choose' },
  { value: 'full', label: 'Do everything' },
];
const reachHints: Record<string, string> = {
  flows: 'It also reads its own runs’ status and output. It cannot approve or change anything.',
  full: 'It acts as you in this workspace, and can do all that you can, approving calls included.',
};

interface KeyDialogProps {
  /** Chosen to begin with. */
  flow?: string;
  /** Offers no full key. */
  isLimited?: boolean;
  onCreated: (key: NewKey) => void;
  onClose: () => void;
}

/** Asks what a new key may do, and for how long. */
export function KeyDialog({ flow, isLimited, onCreated, onClose }: KeyDialogProps): ReactNode {
  const [name, setName] = useState('');
  const mayLimit = !useRefusal('publish');
  const [reach, setReach] = useState(mayLimit ? 'flows' : 'full');
  const [flows, setFlows] = useState(flow ? [flow] : []);
  const [tools, setTools] = useState<string[]>([]);
  const [days, setDays] = useState('');
  const [wasSubmitted, setWasSubmitted] = useState(false);
  const create = useCreateKey(onCreated);
  const isEmpty = reach === 'flows' && flows.length + tools.length === 0;

  function submit(): Promise<void> | false {
    setWasSubmitted(true);
    if (isEmpty) return false;
    const expiresAt = expiryIn(days);
    const named = (chosen: string[]): string[] | undefined =>
      reach === 'flows' && chosen.length > 0 ? chosen : undefined;
    return create.mutateAsync({ name, flows: named(flows), tools: named(tools), expiresAt });
  }

  return (
    <FormDialog title="Create a key" submitLabel="Create key" onSubmit={submit} onClose={onClose}>
      <Field label="Name" hint="What will use it.">
        <Input required maxLength={200} placeholder="Website" value={name} onText={setName} />
      </Field>
      <Field
        label="It may"
        hint={reachHints[reach]}
        error={wasSubmitted && isEmpty && 'Choose at least one flow or tool.'}
      >
        <Segmented
          className="justify-self-start"
          value={reach}
          onChange={setReach}
          options={isLimited ? reaches.slice(0, 1) : reaches.slice(mayLimit ? 0 : 1)}
        />
      </Field>
      {reach === 'flows' && <FlowChoice chosen={flows} onChange={setFlows} />}
      {reach === 'flows' && <ToolChoice chosen={tools} onChange={setTools} />}
      <Field label="Expires">
        <Select value={days} onChange={setDays} options={lifetimes} />
      </Field>
    </FormDialog>
  );
}
