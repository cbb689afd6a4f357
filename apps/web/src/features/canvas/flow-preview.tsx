import './canvas.css';
import { type FlowFile, Graph, type RunState, type StepStatus } from '@bridle/flow';
import { Background, type Node, type NodeProps, ReactFlow, useReactFlow, useViewportStore } from '@xyflow/react';
import { clsx } from 'clsx';
import { createContext, type ReactNode, use, useEffect, useMemo } from 'react';
import { StatusIcon } from '../../ui/status.tsx';
import { nodeOutcomes } from '../runs/node-outcomes.ts';
import { useCatalog } from '../tools/use-tools.ts';
import type { Metrics } from './geometry.ts';
import { layOut } from './layout.ts';
import { NodeIcon } from './node-icon.tsx';
import { type NodeShape, shapeOf } from './node-shape.ts';
import { Inlets, PortHandle } from './port-handle.tsx';
import { useReused } from './reuse.ts';
import { WirePath } from './wire-path.tsx';
import { wiresOf } from './wires.ts';

type Pill = Node<{ shape: NodeShape; status?: StepStatus; isSelected: boolean }, 'pill'>;

interface FlowPreviewProps {
  flow: FlowFile;
  run?: RunState;
  selected?: string;
  onSelect?: (nodeId: string) => void;
}

const size = { width: 144, height: 32 };
const metrics: Metrics = {
  ...size,
  heightOf: () => size.height,
  betweenSteps: 40,
  betweenSiblings: 16,
  aboveTools: 40,
};
const SelectContext = createContext<FlowPreviewProps['onSelect']>(undefined);

function PillNode({ id, data: { shape, status, isSelected } }: NodeProps<Pill>): ReactNode {
  const select = use(SelectContext);
  return (
    <div className="node-card pointer-events-auto h-full" data-status={status} data-selected={isSelected}>
      <button
        type="button"
        disabled={!select}
        aria-pressed={isSelected}
        title={shape.label}
        onClick={() => select?.(id)}
        className="flex size-full items-center gap-1.5 rounded-card px-2 text-left"
      >
        <NodeIcon name={shape.icon} />
        <span className={clsx('flex-1 truncate', shape.isCode ? 'font-mono text-xs' : 'text-sm font-medium')}>
          {shape.label}
        </span>
        {status && <StatusIcon status={status} className="size-3" />}
      </button>
      <Inlets id={id} shape={shape} />
      {shape.ports.map((port) => (
        <PortHandle key={port.id} port={port} />
      ))}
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
export function FlowPreview({ flow, run, selected, onSelect }: FlowPreviewProps): ReactNode {
  const graph = useMemo(() => new Graph(flow), [flow]);
  const { tools } = useCatalog(flow);
  const positions = useMemo(() => layOut(flow, metrics), [flow]);
  const outcomes = useMemo(() => run && nodeOutcomes(run), [run]);
  const nodes = useReused(
    [...graph.nodes.values()].map(
      (node): Pill => ({
        id: node.id,
        type: 'pill',
        position: positions.get(node.id) ?? { x: 0, y: 0 },
        ...size,
        measured: size,
        data: {
          shape: shapeOf(node, graph, tools),
          status: outcomes?.get(node.id)?.status,
          isSelected: node.id === selected,
        },
      }),
    ),
  );
  const edges = useReused(wiresOf(flow, graph, outcomes));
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
        minZoom={0.1}
        proOptions={{ hideAttribution: true }}
      >
        <Background gap={16} size={2} />
        <KeepFitted layout={positions} />
      </ReactFlow>
    </SelectContext>
  );
}
