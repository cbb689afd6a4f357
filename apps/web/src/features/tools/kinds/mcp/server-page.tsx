import type { McpServerDetail } from '@bridle/api';
import { useMutation } from '@tanstack/react-query';
import { Link, useNavigate } from '@tanstack/react-router';
import { Pencil, RefreshCw, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { api } from '../../../../api.ts';
import { formatDayAndTime } from '../../../../format.ts';
import { queryClient } from '../../../../query-client.ts';
import { refresh } from '../../../../shell/refresh.ts';
import { Button } from '../../../../ui/button.tsx';
import { ConfirmButton } from '../../../../ui/confirm-button.tsx';
import { DialogButton } from '../../../../ui/dialog-button.tsx';
import { Notice } from '../../../../ui/notice.tsx';
import { Page } from '../../../../ui/page.tsx';
import { QueryBoundary } from '../../../../ui/query-boundary.tsx';
import { useApi } from '../../../../use-api.ts';
import { useRefusal } from '../../../workspaces/use-workspace.ts';
import { ChangedTools } from './changed-tools.tsx';
import { ServerDialog } from './server-dialog.tsx';
import { ToolPicker } from './tool-picker.tsx';
import { UnusableTools } from './unusable-tools.tsx';

function Summary({ server: { url, secret, checkedAt, error } }: { server: McpServerDetail }): ReactNode {
  return (
    <>
      <p className="text-sm text-text-2 wrap-anywhere">
        <span className="font-mono">{url}</span> · {secret ? `Token in secrets.${secret}` : 'No token'}
        {checkedAt && ` · Checked ${formatDayAndTime(checkedAt)}`}
      </p>
      {error && <Notice tone="failed">{error}</Notice>}
    </>
  );
}

/** One MCP server and its tools. Opening it checks the server. */
export function ServerPage({ name }: { name: string }): ReactNode {
  const navigate = useNavigate();
  const query = useApi('GET /api/mcp-servers/:name', { name });
  const { mutate: check, ...checking } = useMutation({
    mutationFn: (server: string) => api.call('POST /api/mcp-servers/:name/check', { name: server }),
    onSuccess: () =>
      refresh(
        'GET /api/mcp-servers/:name',
        'GET /api/mcp-servers',
        'GET /api/tools',
        'GET /api/tools/:name',
        'GET /api/chat/tools',
      ),
  });
  const mayCheck = !useRefusal('edit');
  useEffect(() => {
    if (mayCheck) check(name);
  }, [check, name, mayCheck]);

  async function remove(): Promise<void> {
    await api.call('DELETE /api/mcp-servers/:name', { name });
    await navigate({ to: '/tools' });
    queryClient.removeQueries({ queryKey: ['GET /api/mcp-servers/:name', name] });
    await refresh('GET /api/mcp-servers');
  }
  const needs = query.data?.picked.some(({ version }) => version !== null) ? 'publish' : 'edit';
  const actions = query.data && (
    <>
      <ConfirmButton
        button={{ iconOnly: Trash2, label: 'Remove the server', needs }}
        danger
        title={`Remove ${name}?`}
        description="Its token stays in the vault."
        confirmLabel="Remove"
        onConfirm={remove}
      />
      <DialogButton needs={needs} icon={Pencil} label="Edit">
        {(close) => <ServerDialog server={query.data} onClose={close} />}
      </DialogButton>
      <Button needs="edit" icon={RefreshCw} loading={checking.isPending} onClick={() => check(name)}>
        Check now
      </Button>
    </>
  );
  return (
    <Page title={name} breadcrumb={<Link to="/tools">Tools</Link>} actions={actions}>
      <QueryBoundary query={query}>
        {(server) => (
          <>
            <Summary server={server} />
            {checking.error && <Notice tone="failed">{checking.error.message}</Notice>}
            <ChangedTools tools={server.picked} />
            <UnusableTools tools={server.unusable} />
            <ToolPicker key={name} server={server} />
          </>
        )}
      </QueryBoundary>
    </Page>
  );
}
