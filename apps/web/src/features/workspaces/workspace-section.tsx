import type { Sent } from '@bridle/api';
import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../../api.ts';
import { refusalText } from '../../refusal-text.ts';
import { refresh } from '../../shell/refresh.ts';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/card.tsx';
import { CodeBlock } from '../../ui/code-block.tsx';
import { Form } from '../../ui/form.tsx';
import { Input } from '../../ui/input.tsx';
import { RefusalNote, Restricted } from '../../ui/needs.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Switch } from '../../ui/switch.tsx';
import { toast } from '../../ui/toast.tsx';
import { SettingsSection } from '../settings/settings-section.tsx';
import { LeavingCard } from './leaving-card.tsx';
import { useWorkspace } from './use-workspace.ts';

function useChange(): UseMutationResult<unknown, Error, Sent<'PATCH /api/workspaces/:id', 'body'>> {
  const { id } = useWorkspace();
  return useMutation({
    mutationFn: (body) => api.call('PATCH /api/workspaces/:id', { id, body }),
    onSuccess: () => refresh('GET /api/workspaces'),
  });
}

function NameCard(): ReactNode {
  const { name } = useWorkspace();
  const [typed, setTyped] = useState<string>();
  const change = useChange();

  function renamed(): void {
    setTyped(undefined);
    toast('The workspace is renamed.');
  }

  return (
    <Card padded title="Name">
      <Form className="flex gap-2" onSubmit={() => change.mutate({ name: typed }, { onSuccess: renamed })}>
        <Restricted needs="manage">
          <Input aria-label="Name" required maxLength={254} value={typed ?? name} onText={setTyped} />
        </Restricted>
        <Button type="submit" needs="manage" disabled={(typed ?? name).trim() === name} loading={change.isPending}>
          Rename
        </Button>
      </Form>
      {change.error && <Notice tone="failed">{refusalText(change.error)}</Notice>}
    </Card>
  );
}

function PublishingCard(): ReactNode {
  const { onlyOwnersPublish } = useWorkspace();
  const change = useChange();
  return (
    <Card padded title="Publishing">
      <Switch
        needs="manage"
        label="Only owners publish"
        checked={change.isPending ? !!change.variables.onlyOwnersPublish : onlyOwnersPublish}
        onChange={(isOn) => change.mutate({ onlyOwnersPublish: isOn })}
      />
      <p className="text-sm text-text-3">Editors then build and test drafts, and change nothing that is live.</p>
      {change.error && <Notice tone="failed">{change.error.message}</Notice>}
    </Card>
  );
}

/** The open workspace's name and rules, and the ways out of it. */
export function WorkspaceSection(): ReactNode {
  const { id } = useWorkspace();
  return (
    <SettingsSection
      title="Workspace"
      description="Its members share its flows, tools, secrets, providers, customers, runs and credits."
    >
      <RefusalNote needs="manage" />
      <NameCard />
      <PublishingCard />
      <Card padded title="ID" hint="For the API and the command line">
        <CodeBlock code={id} copyLabel="Copy the ID" />
      </Card>
      <LeavingCard />
    </SettingsSection>
  );
}
