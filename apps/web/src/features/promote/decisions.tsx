import type { Promoting, Promotion } from '@bridle/api';
import type { ReactNode } from 'react';
import { plural } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { Checkbox } from '../../ui/checkbox.tsx';
import { Notice } from '../../ui/notice.tsx';
import { AcceptingFields } from '../scan/accepting.tsx';
import { FindingSummary } from '../scan/finding-summary.tsx';
import { ChangeList } from '../versions/change-list.tsx';

export type Consent = Pick<
  Promoting,
  'overwrite' | 'acceptFindings' | 'skipCallers' | 'skipTests' | 'allowCredentials'
>;

/** The refusals that a person can answer. */
const answeredBy: Record<string, keyof Consent> = {
  target_changed: 'overwrite',
  findings: 'acceptFindings',
  stale_callers: 'skipCallers',
  holds_credential: 'allowCredentials',
};

/** These have a part of the dialog to themselves. */
const SHOWN_APART = /^(target_lacks|target_changed|findings|stale_callers|tool_in_use|holds_credential)$/;

export function isSettled({ outcome, blockers }: Promotion, consent: Consent): boolean {
  const given: Consent = { ...consent, acceptFindings: consent.acceptFindings?.trim() };
  return outcome !== 'unchanged' && blockers.every(({ code }) => answeredBy[code] && given[answeredBy[code]]);
}

interface DecisionsProps {
  promotion: Promotion;
  consent: Consent;
  failedTests?: string[];
  onConsent: (consent: Consent) => void;
  /** Adds flows to the promotion. */
  onInclude: (slugs: string[]) => void;
}

function Findings({ promotion: { findings, from }, consent, onConsent }: DecisionsProps): ReactNode {
  const open = findings.filter(({ acceptedFor }) => !acceptedFor);
  const carried = findings.filter(({ acceptedFor }) => acceptedFor);
  const list = (shown: Promotion['findings']): ReactNode => (
    <ul aria-label="Findings" className="divide-y">
      {shown.map((finding) => (
        <li key={finding.flow + finding.fingerprint} className="py-1 first:pt-0 last:pb-0">
          <FindingSummary finding={finding} isAccepted={finding.acceptedFor !== null} />
          {finding.acceptedFor && <p className="px-2 pb-1 text-sm wrap-anywhere">Accepted: {finding.acceptedFor}</p>}
        </li>
      ))}
    </ul>
  );
  return (
    <>
      {carried.length > 0 && (
        <div className="rounded-control border">
          <p className="border-b px-3 py-1.5 text-sm font-medium">
            {plural(carried.length, 'high finding')} accepted in {from.name}, and carried over in your name
          </p>
          <div className="p-1">{list(carried)}</div>
        </div>
      )}
      {open.length > 0 && (
        <AcceptingFields
          title={plural(open.length, 'new high finding')}
          reason={consent.acceptFindings ?? ''}
          onReason={(acceptFindings) => onConsent({ acceptFindings })}
        >
          {list(open)}
        </AcceptingFields>
      )}
    </>
  );
}

/** What holds a promotion back, with the controls that answer it. */
export function Decisions(props: DecisionsProps): ReactNode {
  const { promotion, consent, failedTests, onConsent, onInclude } = props;
  const { conflicts, callers, blockers, flows, to } = promotion;
  const blocker = (code: string): string | undefined => blockers.find((each) => each.code === code)?.detail;
  const box = (name: Exclude<keyof Consent, 'acceptFindings'>, label: string): ReactNode => (
    <Checkbox label={label} checked={consent[name] ?? false} onChange={(checked) => onConsent({ [name]: checked })} />
  );
  const outside = [...new Set(callers.flatMap(({ slug, inSource }) => (inSource ? slug : [])))].filter(
    (slug) => !flows.some((flow) => flow.slug === slug),
  );
  const credential = blocker('holds_credential')
    ?.replace(/^Nothing was promoted, since t/, 'T')
    .replace(/ If it is no credential.*/, '');
  return (
    <>
      {conflicts.map(({ detail, changes }) => (
        <div key={detail} className="grid grid-cols-1 gap-2">
          <Notice tone="waiting">{detail}</Notice>
          {changes && (
            <section aria-label="Edits that would be lost" className="rounded-control border *:last:border-b-0">
              <p className="border-b px-3 py-1.5 text-sm font-medium">These edits would be lost</p>
              <ChangeList changes={changes} />
            </section>
          )}
        </div>
      ))}
      {conflicts.length > 0 && box('overwrite', `Replace what was done in ${to.name}`)}
      <Findings {...props} />
      {callers.map(({ detail }) => (
        <Notice key={detail} tone="failed">
          {detail}
        </Notice>
      ))}
      {outside.length > 0 && (
        <Button className="justify-self-start" onClick={() => onInclude(outside)}>
          Promote {outside.length > 1 ? 'these flows' : 'that flow'} too
        </Button>
      )}
      {blocker('stale_callers') && box('skipCallers', 'Promote anyway, and mend the callers afterwards')}
      {credential && <Notice tone="failed">{credential}</Notice>}
      {credential && box('allowCredentials', 'Promote anyway: what was found is no credential')}
      {blockers
        .filter(({ code }) => !SHOWN_APART.test(code))
        .map(({ detail }) => (
          <Notice key={detail} tone="failed">
            {detail}
          </Notice>
        ))}
      {failedTests && (
        <Notice tone="failed" ref={reveal}>
          Not promoted: {plural(failedTests.length, 'test case')} of {to.name} failed.
          <ul className="mt-1 grid list-disc gap-1 pl-4">
            {failedTests.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </Notice>
      )}
      {failedTests && box('skipTests', 'Promote anyway, without the test cases')}
    </>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView();
}
