import { portOf, specOf } from '@bridle/flow';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../../ui/button.tsx';
import { IconButton } from '../../../ui/icon-button.tsx';
import { Menu, MenuItem } from '../../../ui/menu.tsx';
import { hasRow, shapeOf } from '../../canvas/node-shape.ts';
import { edgeKey } from '../../canvas/wires.ts';
import { useChecked, useDraft } from '../../flow/draft/draft-context.tsx';
import { edgeBetween, removeParts } from '../../flow/draft/edits.ts';
import { restructure } from '../board/restructure.ts';
import { connect } from '../board/wiring.ts';
import { useNode } from './use-setting.ts';

/** The edges that leave a node, for wiring without a pointer. */
export function Connections(): ReactNode {
  const draft = useDraft();
  const node = useNode();
  const { graph, tools } = useChecked();
  const { ports } = shapeOf(node, graph, tools);
  if (ports.length === 0) return <p className="text-sm text-text-3">Nothing follows this node.</p>;
  return ports.map((port) => {
    const label = hasRow(port) ? port.id : (port.label ?? 'Next');
    return (
      <div key={port.id} className="grid grid-cols-[80px_minmax(0,1fr)] gap-2 text-sm">
        <span className="truncate leading-6 text-text-2">{label}</span>
        <div className="flex flex-wrap gap-1">
          {graph
            .edgesOutOf(node.id)
            .filter((edge) => portOf(edge) === port.id)
            .map((edge) => (
              <Button
                key={edge.to}
                size="sm"
                aria-label={`Disconnect ${edge.to}`}
                onClick={() => restructure(draft, removeParts(draft.flow, new Set([edgeKey(edge)])))}
              >
                <span className="font-mono text-xs">{edge.to}</span>
                <X className="size-3" />
              </Button>
            ))}
          <Menu align="start" trigger={<IconButton size="sm" icon={Plus} label={`Connect ${label} to…`} />}>
            {[...graph.nodes.values()]
              .filter(({ id, kind, parent }) => id !== node.id && parent === node.parent && !specOf(kind)?.isInert)
              .map(({ id }) => (
                <MenuItem key={id} onSelect={() => connect(draft, edgeBetween(node.id, port.id, id))}>
                  {id}
                </MenuItem>
              ))}
          </Menu>
        </div>
      </div>
    );
  });
}
