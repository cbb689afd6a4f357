import { EdgeLabelRenderer, type EdgeProps } from '@xyflow/react';
import { Plus, Trash2, TriangleAlert } from 'lucide-react';
import { createContext, type ReactNode, use } from 'react';
import { IconButton } from '../../../ui/icon-button.tsx';
import { routeOf, WirePath } from '../../canvas/wire-path.tsx';
import type { Wire } from '../../canvas/wires.ts';
import { useDraft } from '../../flow/draft/draft-context.tsx';
import { removeParts } from '../../flow/draft/edits.ts';
import { useRefusal } from '../../workspaces/use-workspace.ts';
import { restructure } from './restructure.ts';

/** Opens the palette, to put a node into the selected edge. */
export const InsertContext = createContext<() => void>(() => {});

/** An edge, with buttons that delete it or insert a node once it is selected or invalid. */
export function EditableWire(props: EdgeProps<Wire>): ReactNode {
  const draft = useDraft();
  const insert = use(InsertContext);
  const mayEdit = !useRefusal('edit');
  const fault = props.data?.fault;
  const [, x, y] = routeOf(props);
  return (
    <>
      <WirePath {...props} />
      {mayEdit && (props.selected || fault) && (
        <EdgeLabelRenderer>
          <div
            className="nopan pointer-events-auto absolute z-10 flex gap-1 -translate-1/2"
            style={{ left: x, top: y }}
          >
            {!fault && !props.data?.attaches && (
              <IconButton size="sm" variant="secondary" icon={Plus} label="Insert a node" onClick={insert} />
            )}
            <IconButton
              size="sm"
              variant={fault ? 'danger' : 'secondary'}
              icon={fault ? TriangleAlert : Trash2}
              label={fault ? `${fault} Click to delete this edge.` : 'Delete edge'}
              onClick={() => restructure(draft, removeParts(draft.flow, new Set([props.id])))}
            />
          </div>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
