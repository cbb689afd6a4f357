import { lazyPart } from '../../../ui/lazy-part.tsx';
import type { TriggerView } from '../trigger-view.ts';

export const mcpView = {
  tab: { id: 'mcp', label: 'MCP', Panel: lazyPart(() => import('./mcp-panel.tsx'), 'McpPanel') },
} satisfies TriggerView;
