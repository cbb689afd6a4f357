import type { Parsed } from '@bridle/api';
import { type ReactNode, useState } from 'react';
import { api } from '../../../api.ts';
import { refresh } from '../../../shell/refresh.ts';
import { Button } from '../../../ui/button.tsx';
import { Card } from '../../../ui/card.tsx';
import { type NewSecret, PasswordDialog, RecoveryCodesDialog, ScanDialog } from './second-factor-dialogs.tsx';

type Step = 'turn on' | 'turn off' | 'new codes' | NewSecret | string[];

/** Turns the second factor on and off, and replaces its recovery codes. */
export function SecondFactorCard({
  secondFactor,
  recoveryCodesLeft,
}: Parsed<'GET /api/auth/factors', 'response'>): ReactNode {
  const [step, setStep] = useState<Step>();
  const onClose = (): void => setStep(undefined);

  async function goOn(next?: Step): Promise<void> {
    await refresh('GET /api/auth/factors');
    setStep(next);
  }

  return (
    <Card padded title="Second factor">
      <p className="text-text-2">
        {secondFactor
          ? `It is on: signing in takes a code from your authenticator app. Recovery codes left: ${recoveryCodesLeft}.`
          : 'Ask for a code from an authenticator app whenever you sign in.'}
      </p>
      <div className="flex flex-wrap gap-2">
        {secondFactor && <Button onClick={() => setStep('new codes')}>New recovery codes</Button>}
        <Button onClick={() => setStep(secondFactor ? 'turn off' : 'turn on')}>
          {secondFactor ? 'Turn off' : 'Turn on'}
        </Button>
      </div>
      {step === 'turn on' && (
        <PasswordDialog
          title="Turn on a second factor"
          description="Once it is on, your other sessions end."
          submitLabel="Continue"
          onDone={(password) => api.call('POST /api/auth/second-factor', { body: { password } }).then(goOn)}
          onClose={onClose}
        />
      )}
      {step === 'turn off' && (
        <PasswordDialog
          title="Turn off the second factor?"
          description="Signing in will no longer take a code."
          submitLabel="Turn off"
          onDone={(password) => api.call('POST /api/auth/second-factor/turn-off', { body: { password } }).then(goOn)}
          onClose={onClose}
        />
      )}
      {step === 'new codes' && (
        <PasswordDialog
          title="Make new recovery codes?"
          description="The old ones stop working."
          submitLabel="Make new codes"
          onDone={async (password) =>
            goOn((await api.call('POST /api/auth/second-factor/recovery-codes', { body: { password } })).recoveryCodes)
          }
          onClose={onClose}
        />
      )}
      {typeof step === 'object' &&
        (Array.isArray(step) ? (
          <RecoveryCodesDialog codes={step} onClose={onClose} />
        ) : (
          <ScanDialog {...step} onDone={goOn} onClose={onClose} />
        ))}
    </Card>
  );
}
