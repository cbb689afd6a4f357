import { mcpNameOfTool } from '@bridle/flow';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Switch } from '../../../ui/switch.tsx';
import { toast, toastFailure } from '../../../ui/toast.tsx';
import { useApi } from '../../../use-api.ts';
import { useToolDraft } from '../draft/studio-context.ts';
import { ToolKeyButton } from './tool-key-button.tsx';

/** Offers the tool at `/mcp`. Unlike the draft's settings, this takes effect at once, on the latest version. */
export function McpSwitch(): ReactNode {
  const { name, latestVersion } = useToolDraft();
  const { data } = useApi('GET /api/tools/:name/mcp', { name });
  const change = useMutation({
    mutationFn: (offered: boolean) => api.call('PUT /api/tools/:name/mcp', { name, body: { offered } }),
    async onSuccess({ offered }) {
      await refresh('GET /api/tools/:name/mcp');
      await refresh('GET /api/offered-tools');
      const when = latestVersion ? 'can now' : 'can, once it is published,';
      if (offered) toast(`An assistant with a key for it ${when} call it as ${mcpNameOfTool(name)}.`);
    },
    onError: toastFailure,
  });
  return (
    <span className="flex items-center gap-2">
      <Switch
        needs="publish"
        label="Offered over MCP"
        checked={data?.offered ?? false}
        disabled={!data}
        onChange={change.mutate}
      />
      {data?.offered && <ToolKeyButton />}
    </span>
  );
}
