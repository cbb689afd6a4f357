import { kindOf } from '@bridle/flow';
import type { ReactNode } from 'react';
import { Segmented } from '../../../ui/segmented.tsx';
import { Select } from '../../../ui/select.tsx';
import { Switch } from '../../../ui/switch.tsx';
import { CommitInput } from '../../flow/commit-input.tsx';
import { useStudio, useToolDraft } from '../draft/studio-context.ts';
import { McpSwitch } from './mcp-switch.tsx';

const effects = { read: 'Reads', write: 'Writes' };
const approvals = {
  writes: 'Needs approval if it writes',
  always: 'Always needs approval',
  never: 'Never needs approval',
};

function timeoutFault(text: string): string | undefined {
  return Number(text) > 0 && Number(text) <= 3600 ? undefined : 'A timeout is more than 0 and at most 3,600 seconds.';
}

/** How the gate treats the call as a whole. */
export function BehaviourBar(): ReactNode {
  const { edit } = useStudio();
  const draft = useToolDraft();
  const { effect, approval, idempotent, timeout } = draft;
  return (
    <section
      aria-label="Behaviour"
      className="flex flex-wrap items-center gap-x-5 gap-y-2 rounded-card border bg-surface px-4 py-1.5 text-sm text-text-2"
    >
      <h2 className="text-md font-semibold text-text">Behaviour</h2>
      <Segmented aria-label="Effect" value={effect} options={effects} onChange={(next) => edit({ effect: next })} />
      <Select
        aria-label="Approval"
        className="w-56 text-sm"
        value={approval}
        options={approvals}
        onChange={(next) => edit({ approval: next })}
      />
      <Switch
        label="Idempotent: a write may be retried"
        checked={idempotent}
        onChange={(isOn) => edit({ idempotent: isOn })}
      />
      {'followRedirects' in draft && (
        <Switch
          label="Follows redirects"
          checked={draft.followRedirects}
          onChange={(isOn) => edit({ followRedirects: isOn })}
        />
      )}
      <span className="flex items-center gap-2">
        Times out after
        <CommitInput
          aria-label="Timeout in seconds"
          inputMode="decimal"
          className="w-14"
          value={String(timeout)}
          faultOf={timeoutFault}
          onCommit={(text) => edit({ timeout: Number(text) })}
        />
        seconds
      </span>
      {kindOf(draft).mayBeOffered && <McpSwitch />}
    </section>
  );
}
