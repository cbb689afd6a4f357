import { errorPort } from '@bridle/flow';
import { Handle, Position, useUpdateNodeInternals } from '@xyflow/react';
import { clsx } from 'clsx';
import { type ReactNode, useEffect, useRef } from 'react';
import { inlets, type NodeShape } from './node-shape.ts';

/** The handle of one way out. It sits on the edge of the nearest positioned parent. */
export function PortHandle({ port }: { port: NodeShape['ports'][number] }): ReactNode {
  return (
    <Handle
      type="source"
      id={port.id}
      position={port.attaches ? Position.Bottom : Position.Right}
      isConnectableStart={!port.stray}
      title={port.label}
      className={clsx(
        'port',
        port.attaches && 'port-square',
        port.id === errorPort.id && 'port-error',
        port.edges === 0 && 'port-unused',
      )}
    />
  );
}

/** The handles that edges lead into. It also has the node measured again when any of its handles change. */
export function Inlets({ id, shape }: { id: string; shape: NodeShape }): ReactNode {
  const measure = useUpdateNodeInternals();
  const handles = [shape.takesStep, shape.takesCall, ...shape.ports.map((port) => port.id)].join();
  const measured = useRef(handles);
  useEffect(() => {
    if (measured.current !== handles) measure(id);
    measured.current = handles;
  }, [handles, id, measure]);
  return (
    <>
      {shape.takesStep && <Handle type="target" id={inlets.step} position={Position.Left} className="port" />}
      {shape.takesCall && (
        <Handle type="target" id={inlets.call} position={Position.Top} className="port port-square" />
      )}
    </>
  );
}
