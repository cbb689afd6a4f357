import './canvas.css';
import { type FlowFile, Graph, type RunState, type StepStatus } from '@bridle/flow';
import { Background, type Node, type NodeProps, ReactFlow, useReactFlow, useViewportStore } from '@xyflow/react';
import { clsx } from 'clsx';
import { Minus, Pencil, Plus } from 'lucide-react';
import { createContext, type ReactNode, use, useEffect, useMemo } from 'react';
import { StatusIcon } from '../../ui/status.tsx';
import { nodeOutcomes } from '../runs/node-outcomes.ts';
import { useCatalog } from '../tools/use-tools.ts';
import type { Box, Metrics } from './geometry.ts';
import { layOut } from './layout.ts';
import { containerOf, layerOf } from './nesting.ts';
import { NodeIcon } from './node-icon.tsx';
import { type NodeShape, shapeOf } from './node-shape.ts';
import { Inlets, PortHandle } from './port-handle.tsx';
import { useReused } from './reuse.ts';
import { WirePath } from './wire-path.tsx';
import { type Change, wiresOf } from './wires.ts';

type Pill = Node<{ shape: NodeShape; status?: StepStatus; change?: Change; isSelected: boolean }, 'pill'>;

interface FlowPreviewProps {
  flow: FlowFile;
  run?: RunState;
  /** Tints nodes by id, and edges by `edgeKey`. What was removed must be in `flow` to be drawn. */
  changes?: { nodes: ReadonlyMap<string, Change>; edges?: ReadonlyMap<string, Change> };
  selected?: string;
  onSelect?: (nodeId: string) => void;
}

const metrics: Metrics = {
  width: 144,
  heightOf: () => 32,
  frameOf: () => ({ width: 144, height: 32 }),
  inset: { top: 40, side: 16, bottom: 12 },
  betweenSteps: 40,
  betweenSiblings: 16,
  aboveTools: 40,
};
const changeIcons = { added: Plus, removed: Minus, changed: Pencil };
const SelectContext = createContext<FlowPreviewProps['onSelect']>(undefined);

function PillNode({ id, data: { shape, status, change, isSelected } }: NodeProps<Pill>): ReactNode {
  const select = use(SelectContext);
  const label = (shape.form === 'note' && shape.summary) || shape.label;
  const ChangeIcon = change && changeIcons[change];
  return (
    <div
      className="node-card pointer-events-auto h-full"
      data-form={shape.form}
      data-status={status}
      data-change={change}
      data-selected={isSelected}
    >
      <div className="relative h-7.5">
        <button
          type="button"
          disabled={!select}
          aria-pressed={isSelected}
          title={label}
          onClick={() => select?.(id)}
          className="flex size-full items-center gap-1.5 rounded-card px-2 text-left"
        >
          <NodeIcon name={shape.icon} />
          <span className={clsx('flex-1 truncate', shape.isCode ? 'font-mono text-xs' : 'text-sm font-medium')}>
            {label}
          </span>
          {status && <StatusIcon status={status} className="size-3" />}
          {ChangeIcon && <ChangeIcon role="img" aria-label={change} className="size-3 text-(--tint)" />}
        </button>
        <Inlets id={id} shape={shape} />
        {shape.ports.map((port) => (
          <PortHandle key={port.id} port={port} />
        ))}
      </div>
    </div>
  );
}

/** Fits the flow again whenever it or the room for it changes. */
function KeepFitted({ layout }: { layout: unknown }): null {
  const { fitView } = useReactFlow();
  const room = useViewportStore(({ width, height }) => width * height);
  useEffect(() => {
    if (layout && room > 0) void fitView({ maxZoom: 1, padding: '24px' });
  }, [layout, room, fitView]);
  return null;
}

const nodeTypes = { pill: PillNode };
const edgeTypes = { wire: WirePath };

/** A compact, read-only drawing of a flow and the path that a run took. It fills its parent. */
export function FlowPreview({ flow, run, changes, selected, onSelect }: FlowPreviewProps): ReactNode {
  const graph = useMemo(() => new Graph(flow), [flow]);
  const { tools } = useCatalog(flow);
  const positions = useMemo(() => layOut(flow, metrics), [flow]);
  const outcomes = useMemo(() => run && nodeOutcomes(run), [run]);
  const nodes = useReused(
    [...graph.nodes.values()].map((node): Pill => {
      const { x, y, ...size } = positions.get(node.id) as Box;
      return {
        id: node.id,
        type: 'pill',
        parentId: containerOf(node, graph)?.id,
        zIndex: layerOf(node, graph),
        position: { x, y },
        ...size,
        measured: size,
        data: {
          shape: shapeOf(node, graph, tools),
          status: outcomes?.get(node.id)?.status,
          change: changes?.nodes.get(node.id),
          isSelected: node.id === selected,
        },
      };
    }),
  );
  const edges = useReused(
    wiresOf(flow, graph, outcomes).map((wire) => ({
      ...wire,
      data: wire.data && { ...wire.data, change: changes?.edges?.get(wire.id) },
    })),
  );
  return (
    <SelectContext value={onSelect}>
      <ReactFlow
        className="flow-preview"
        nodes={nodes}
        edges={edges}
        nodeTypes={nodeTypes}
        edgeTypes={edgeTypes}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        deleteKeyCode={null}
        zIndexMode="manual"
        minZoom={0.1}
        proOptions={{ hideAttribution: true }}
      >
        <Background gap={16} size={2} />
        <KeepFitted layout={positions} />
      </ReactFlow>
    </SelectContext>
  );
}
