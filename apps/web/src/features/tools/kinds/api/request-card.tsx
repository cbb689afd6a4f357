import type { ApiTool } from '@bridle/flow';
import { type ReactNode, useState } from 'react';
import { Card } from '../../../../ui/card.tsx';
import { ClassChip, classLooks, classOrder } from '../../../../ui/class-chip.tsx';
import { OnlyWith } from '../../../../ui/needs.tsx';
import { PasteAgainDialog } from './paste-again-dialog.tsx';
import { RequestText } from './request-text.tsx';

/** The request, with who fills each part of it. */
export function RequestCard({ draft: { request, parameters } }: { draft: ApiTool }): ReactNode {
  const [isPasting, setPasting] = useState(false);
  const byClass = Object.groupBy(parameters, (parameter) => parameter.class);
  const actions = (
    <>
      <div className="flex flex-wrap gap-1 sm:border-r sm:pr-3">
        {classOrder.map(
          (kind) =>
            byClass[kind] && (
              <ClassChip key={kind} kind={kind}>
                {byClass[kind].length} {classLooks[kind].label}
              </ClassChip>
            ),
        )}
      </div>
      <OnlyWith needs="edit">
        <button type="button" className="link ml-1" onClick={() => setPasting(true)}>
          Paste again
        </button>
      </OnlyWith>
    </>
  );
  return (
    <Card title="Request" hint="As cURL" actions={actions} className="flex flex-col">
      <RequestText request={request} parameters={parameters} />
      {isPasting && <PasteAgainDialog onClose={() => setPasting(false)} />}
    </Card>
  );
}
