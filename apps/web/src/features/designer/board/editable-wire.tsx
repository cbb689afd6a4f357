import { EdgeLabelRenderer, type EdgeProps } from '@xyflow/react';
import { Trash2, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../../ui/icon-button.tsx';
import { routeOf, WirePath } from '../../canvas/wire-path.tsx';
import type { Wire } from '../../canvas/wires.ts';
import { useDraft } from '../../flow/draft/draft-context.tsx';
import { removeParts } from '../../flow/draft/edits.ts';

/** An edge, with a button that deletes it once it is selected or invalid. */
export function EditableWire(props: EdgeProps<Wire>): ReactNode {
  const draft = useDraft();
  const fault = props.data?.fault;
  const [, x, y] = routeOf(props);
  return (
    <>
      <WirePath {...props} />
      {(props.selected || fault) && (
        <EdgeLabelRenderer>
          <div className="nopan pointer-events-auto absolute z-10 flex -translate-1/2" style={{ left: x, top: y }}>
            <IconButton
              size="sm"
              variant={fault ? 'danger' : 'secondary'}
              icon={fault ? TriangleAlert : Trash2}
              label={fault ? `${fault} Click to delete this edge.` : 'Delete edge'}
              onClick={() => draft.edit((flow) => removeParts(flow, new Set([props.id])))}
            />
          </div>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
