import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { AddButton } from '../../ui/add-button.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { Input } from '../../ui/input.tsx';
import { Textarea } from '../../ui/textarea.tsx';
import type { ExpectationForm } from './expectation-form.ts';

type Calls = ExpectationForm['calls'];

/** Edits the tool calls that a test case expects: a node and what it sends, a row each. */
export function ExpectedCalls({ calls, onChange }: { calls: Calls; onChange: (calls: Calls) => void }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-2">
      {calls.map((call, index) => (
        <div
          key={index}
          className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-2 max-sm:*:first:col-span-2 sm:grid-cols-[10rem_minmax(0,1fr)_auto]"
        >
          <Input
            mono
            aria-label={`Node of call ${index + 1}`}
            placeholder="Node id"
            value={call.node}
            onText={(typed) => onChange(calls.with(index, { ...call, node: typed }))}
          />
          <Textarea
            mono
            rows={1}
            aria-label={`Arguments of call ${index + 1}`}
            value={call.arguments}
            onText={(typed) => onChange(calls.with(index, { ...call, arguments: typed }))}
          />
          <IconButton icon={X} label={`Remove call ${index + 1}`} onClick={() => onChange(calls.toSpliced(index, 1))} />
        </div>
      ))}
      <div className="flex items-center gap-3 text-sm text-text-3">
        <AddButton className="text-text" onClick={() => onChange([...calls, { node: '', arguments: '{}' }])}>
          Add a call
        </AddButton>
        {calls.length > 0 ? 'Exactly these calls, in any order.' : 'No tool may be called.'}
      </div>
    </div>
  );
}
