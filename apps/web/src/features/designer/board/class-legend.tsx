import type { ReactNode } from 'react';
import { ClassChip, classOrder } from '../../../ui/class-chip.tsx';
import { Strip } from './toolbars.tsx';

/** What the chips on tool nodes mean. It lies under the nodes, so that it never hides one. */
export function ClassLegend(): ReactNode {
  return (
    <Strip className="pointer-events-none right-4 bottom-4 z-0! gap-1 pr-1.5! pl-2.5! @max-2xl:hidden">
      <span className="mr-1 text-xs text-text-3">Parameters</span>
      {classOrder.map((kind) => (
        <ClassChip key={kind} kind={kind} />
      ))}
    </Strip>
  );
}
