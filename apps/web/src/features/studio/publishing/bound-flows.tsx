import type { ToolUse } from '@bridle/api';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { plural } from '../../../format.ts';
import { Popover } from '../../../ui/popover.tsx';
import { useTool } from '../../tools/use-tools.ts';
import { useToolDraft } from '../draft/studio-context.ts';

const versionName = (version: number | 'latest'): string => (version === 'latest' ? 'the latest' : `v${version}`);

function summaryOf(flows: ToolUse[], newest: number): string {
  const olderIn = ({ nodes }: ToolUse): number[] =>
    nodes.flatMap(({ version }) => (version !== 'latest' && version < newest ? [version] : []));
  const pinned = flows.filter((flow) => olderIn(flow).length > 0).length;
  const following = flows.filter(({ nodes }) => nodes.some(({ version }) => version === 'latest')).length;
  const versions = [...new Set(flows.flatMap(olderIn))].sort((a, b) => a - b).map(versionName);
  const sentences = [
    pinned > 0 && `${plural(pinned, 'flow stays', 'flows stay')} pinned to ${versions.join(', ')} until rebound`,
    following > 0 && `${plural(following, 'flow follows', 'flows follow')} the latest version`,
  ];
  return sentences.filter(Boolean).join(' · ') || `Used by ${plural(flows.length, 'flow')}`;
}

/** The flows that use the tool, and which of them a new version leaves as they are. */
export function BoundFlows(): ReactNode {
  const { name: tool, latestVersion, changed } = useToolDraft();
  const flows = useTool(tool).data?.usedBy ?? [];
  if (flows.length === 0) return null;
  const trigger = (
    <button type="button" className="text-right text-text-3 hover:underline">
      {summaryOf(flows, (latestVersion ?? 0) + (changed ? 1 : 0))}
    </button>
  );
  return (
    <Popover trigger={trigger} side="top" align="end" className="grid w-80 gap-2 p-3 text-sm">
      {flows.map(({ slug, name, nodes }) => (
        <div key={slug}>
          <Link to="/flows/$slug" params={{ slug }} className="link">
            {name}
          </Link>
          <p className="text-text-3">
            {[
              ...new Set(
                nodes.map((node) => `${node.in === 'live' ? 'Live' : 'Draft'} on ${versionName(node.version)}`),
              ),
            ].join(' · ')}
          </p>
        </div>
      ))}
    </Popover>
  );
}
