import { type ReviewedTool, requestLine } from '@bridle/flow';
import type { ReactNode } from 'react';
import { ClassChip } from '../../../../ui/class-chip.tsx';
import { ValueBox } from '../../../runs/text-view.tsx';

/** An API tool's method and address, with each part that is filled in shown in its class. */
export function RequestLine({ tool }: { tool: ReviewedTool }): ReactNode {
  const [method, ...pieces] = requestLine(tool).split(/(\{[\w-]+\})| /);
  return (
    <ValueBox>
      <span className="text-xs">
        <b className="font-semibold">{method} </b>
        {pieces.map((piece, index) => {
          const parameter = tool.parameters.find(({ argument }) => piece === `{${argument}}`);
          if (!parameter) return piece;
          return (
            <ClassChip key={index} kind={parameter.class} mono>
              {parameter.argument}
            </ClassChip>
          );
        })}
      </span>
    </ValueBox>
  );
}
