import { compileShape, hidesFields, type Json, type Shape, sampleFields } from '@bridle/flow';
import { Link } from '@tanstack/react-router';
import { type ReactNode, useMemo } from 'react';
import { Card } from '../../../ui/card.tsx';
import { OnlyWith } from '../../../ui/needs.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { Table } from '../../../ui/table.tsx';
import { useToolDraft } from '../draft/studio-context.ts';
import { AddDerivedButton, DerivedRows } from './derived-rows.tsx';
import { FieldRows } from './field-rows.tsx';
import { EverythingRow, OtherRows } from './other-rows.tsx';
import { SampleMenu } from './sample-menu.tsx';
import { allFields } from './shape-edits.ts';
import type { Sample, Samples } from './use-samples.ts';

/** In a narrow window, a field's sample stands under its name. */
const stacked =
  'max-lg:block max-lg:*:block max-lg:[&_thead]:sr-only max-lg:[&_tr]:grid max-lg:[&_tr]:grid-cols-[3.5rem_minmax(0,1fr)_auto_auto] max-lg:[&_tr]:items-center max-lg:[&_tr]:py-1 max-lg:[&_td]:h-auto max-lg:[&_td:nth-child(4)]:order-last max-lg:[&_td:nth-child(4)]:col-[2/-1] max-lg:[&_td:nth-child(4)]:pl-7 max-lg:[&_td[colspan]]:col-[2/-1] max-lg:[&_td[colspan]]:pl-7';

/** What each path of the sample costs once it is shaped. */
function tokensByPath(sample: Json, shape: Shape): Map<string, number> {
  const passed = shape.show.length === 0 && hidesFields(shape) ? null : compileShape({ ...shape, derive: {} })(sample);
  return new Map(allFields(sampleFields(passed)).map(({ path, tokens }) => [path, tokens]));
}

function Origin({ sample: { run, status = 200 } }: { sample: Sample }): ReactNode {
  if (!run) return 'A pasted sample';
  return (
    <>
      {status < 300 ? 'Sample' : `An error (${status})`} from{' '}
      <Link to="/runs/$runId" params={{ runId: run }} className="font-mono text-xs hover:underline">
        {run}
      </Link>
    </>
  );
}

/** The fields of a sample reply, each with a switch that lets it through to the model. */
export function ResponseCard({ samples }: { samples: Samples }): ReactNode {
  const { shape } = useToolDraft();
  const { chosen, fault } = samples;
  const body = chosen?.body ?? null;
  const isExcerpt = chosen?.excerpt === true;
  const fields = useMemo(() => sampleFields(body), [body]);
  const passing = useMemo(() => tokensByPath(body, shape), [body, shape]);
  const uncapped = useMemo(() => tokensByPath(body, { ...shape, limit: {} }), [body, shape]);
  const actions = (
    <>
      <SampleMenu samples={samples} />
      <OnlyWith needs="edit">
        <AddDerivedButton fields={fields} />
      </OnlyWith>
    </>
  );
  return (
    <Card
      title="Response"
      hint={<p className="wrap-anywhere">{chosen && <Origin sample={chosen} />}</p>}
      actions={actions}
    >
      {fault && (
        <Notice tone="waiting" className="m-2">
          {fault}
        </Notice>
      )}
      {isExcerpt && (
        <Notice tone="waiting" className="rounded-none! px-4!">
          This is an excerpt of a long reply. Calls use all of it: paste it as a sample to see the real figures.
        </Notice>
      )}
      <Table
        aria-label="Response fields"
        className={`table-fixed text-sm text-text-2 lg:min-w-160 lg:[&_td]:h-6.5 [&_td]:py-0 ${stacked}`}
        columns={[
          { label: 'Shown to AI', className: 'w-24' },
          { label: 'Field', className: 'w-[25%] pl-7' },
          { label: 'Type', className: 'w-18' },
          'Sample',
          { label: isExcerpt ? 'Tokens in the excerpt' : 'Tokens', numeric: true, className: 'w-44' },
        ]}
      >
        <EverythingRow shape={shape} />
        <DerivedRows shape={shape} fields={fields} sample={isExcerpt ? undefined : chosen?.body} />
        <FieldRows fields={fields} depth={0} view={{ shape, roots: fields, isExcerpt, passing, uncapped }} />
        <OtherRows shape={shape} fields={fields} />
      </Table>
      {fields.length === 0 && (
        <p className="px-4 py-8 text-center text-text-3">
          {chosen
            ? 'This reply has no JSON fields to choose from.'
            : 'Make a test call or paste a sample, and choose the fields that the model may read.'}
        </p>
      )}
    </Card>
  );
}
