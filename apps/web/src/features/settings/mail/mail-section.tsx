import { Mail } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../../ui/button.tsx';
import { Card } from '../../../ui/card.tsx';
import { EmptyState } from '../../../ui/empty-state.tsx';
import { QueryBoundary } from '../../../ui/query-boundary.tsx';
import { useApi } from '../../../use-api.ts';
import { useAccount } from '../../auth/session.ts';
import { SettingsSection } from '../settings-section.tsx';
import { MailDialog } from './mail-dialog.tsx';
import { MailServer } from './mail-server.tsx';

/** The SMTP server that all mail leaves by. */
export function MailSection(): ReactNode {
  const { admin } = useAccount();
  const mail = useApi('GET /api/mail');
  const [editing, setEditing] = useState(false);
  const setUp = (
    <Button variant="primary" onClick={() => setEditing(true)}>
      Set up mail
    </Button>
  );
  return (
    <SettingsSection
      title="Mail"
      description="The SMTP server that Send Email uses, for every workspace on this server."
    >
      <Card>
        <QueryBoundary query={mail}>
          {(stored) =>
            stored.source ? (
              <MailServer mail={stored} onEdit={() => setEditing(true)} />
            ) : (
              <EmptyState icon={Mail} title="No mail server yet" action={admin && setUp}>
                Send Email cannot be used until {admin ? 'you set' : 'an admin sets'} one up.
              </EmptyState>
            )
          }
        </QueryBoundary>
      </Card>
      {editing && mail.data && <MailDialog stored={mail.data} onClose={() => setEditing(false)} />}
    </SettingsSection>
  );
}
