import type { PublishCheck } from '@bridle/api';
import { CircleCheck, CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../../format.ts';
import { Popover } from '../../../ui/popover.tsx';
import { showRemoteChanges } from '../../tools/kinds/mcp/remote-card.tsx';
import { type Studio, useStudio, useToolDraft } from '../draft/studio-context.ts';
import { focusDescription } from '../request/model-card.tsx';
import { BoundFlows } from './bound-flows.tsx';

const PASSED_IN_VIEW = 3;
const item = 'flex items-center gap-1.5 text-left';

/** Leads to where a failed check can be mended. */
export function goToFault({ find }: Studio, { code, parameters }: PublishCheck): void {
  if (parameters?.length) find(parameters);
  else if (code === 'remote_changed') showRemoteChanges();
  else focusDescription();
}

function Passed({ checks }: { checks: PublishCheck[] }): ReactNode {
  return checks.map(({ code, title }) => (
    <span key={code} className={`${item} text-text-2`}>
      <CircleCheck className="text-succeeded" /> {title}
    </span>
  ));
}

/** The server's checks, with what to do about each that fails, and what publishing means for flows. */
export function ChecksFooter(): ReactNode {
  const studio = useStudio();
  const { checks, parameters, reviewed, changed } = useToolDraft();
  const failed = checks.filter(({ ok, code }) => !ok && code !== 'unreviewed');
  const passed = checks.filter(({ ok, code }) => ok && (reviewed || code !== 'unreviewed'));
  const inView = passed.slice(0, failed.length > 0 || matchMedia('(width < 48rem)').matches ? 0 : PASSED_IN_VIEW);
  const unsure = parameters.filter((parameter) => parameter.unsure).map(({ id }) => id);
  const more = (
    <button type="button" className={`${item} text-text-2 hover:underline`}>
      <CircleCheck className="text-succeeded" /> {passed.length - inView.length} {inView.length > 0 ? 'more' : 'checks'}{' '}
      passed
    </button>
  );
  return (
    <footer className="flex max-h-[25vh] min-h-10 shrink-0 items-center gap-x-4 overflow-auto border-t max-md:flex-wrap bg-surface px-4 py-2 text-sm">
      <section aria-label="Checks" className="flex grow flex-wrap items-center gap-x-4 gap-y-1">
        <h2 className="font-semibold">{changed ? 'Before publishing' : 'Checks'}</h2>
        <Passed checks={inView} />
        <Popover trigger={more} side="top" className="grid gap-1.5 p-3 text-sm">
          <Passed checks={passed.slice(inView.length)} />
        </Popover>
        {failed.map((check) => (
          <button
            key={check.code}
            type="button"
            className={`${item} text-failed hover:underline`}
            onClick={() => goToFault(studio, check)}
          >
            <CircleX /> {check.detail ?? check.title}
          </button>
        ))}
        {unsure.length > 0 && (
          <button type="button" className={`${item} text-waiting hover:underline`} onClick={() => studio.find(unsure)}>
            <TriangleAlert /> {plural(unsure.length, 'guess needs', 'guesses need')} a look
          </button>
        )}
        {!reviewed && unsure.length === 0 && (
          <span className={`${item} text-waiting`}>
            <TriangleAlert /> The review is not confirmed
          </span>
        )}
      </section>
      <BoundFlows />
    </footer>
  );
}
