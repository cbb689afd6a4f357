import type { Parsed } from '@bridle/api';
import { CalendarClock, Database, ReceiptText } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { plural } from '../../../format.ts';
import { Button } from '../../../ui/button.tsx';
import { Card } from '../../../ui/card.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { useApi } from '../../../use-api.ts';
import { SettingRow } from '../setting-row.tsx';
import { SettingsSection } from '../settings-section.tsx';
import { RetentionDialog } from './retention-dialog.tsx';
import { StorageFacts } from './storage-facts.tsx';

const REFRESH_MILLISECONDS = 3000;
/** While a pass is awaited, as after saving. */
const AWAITING_MILLISECONDS = 1000;

function Limits({ days, gigabytes, ledgerDays }: Parsed<'GET /api/retention', 'response'>): ReactNode {
  return (
    <Card>
      <ul aria-label="Limits">
        <SettingRow
          icon={CalendarClock}
          title={days === null ? 'Runs are kept at any age' : `Runs are kept for ${plural(days, 'day')} after they end`}
          detail="Waiting runs, chats, test cases and each schedule’s latest run are never removed."
        />
        <SettingRow
          icon={Database}
          title={gigabytes === null ? 'The database has no size limit' : `The database is kept to ${gigabytes} GB`}
          detail="Near a limit the oldest runs go sooner, but never those of the last hour."
        />
        <SettingRow
          icon={ReceiptText}
          title={`The ledger keeps each charge ${ledgerDays === null ? 'for good' : `for ${plural(ledgerDays, 'day')}`}`}
          detail="The oldest go sooner if it takes half of a size limit. Balances, usage totals and the audit log are always kept."
        />
      </ul>
    </Card>
  );
}

/** How long runs are kept; for an admin also what the database takes, and what was removed. */
export function RetentionSection(): ReactNode {
  const [isEditing, setEditing] = useState(false);
  const retention = useApi(
    'GET /api/retention',
    {},
    {
      refetchInterval: ({ state: { data } }) =>
        data?.status ? (data.status.checkedAt ? REFRESH_MILLISECONDS : AWAITING_MILLISECONDS) : false,
    },
  );
  return (
    <SettingsSection
      title="Retention"
      description="How long history is kept, for every workspace on this server. An admin sets it."
      action={retention.data?.status && <Button onClick={() => setEditing(true)}>Change the limits</Button>}
    >
      <QueryBoundary query={retention}>
        {(data) => (
          <>
            <Limits {...data} />
            {data.status && <StorageFacts status={data.status} gigabytes={data.gigabytes} />}
            {isEditing && <RetentionDialog policy={data} onClose={() => setEditing(false)} />}
          </>
        )}
      </QueryBoundary>
    </SettingsSection>
  );
}
