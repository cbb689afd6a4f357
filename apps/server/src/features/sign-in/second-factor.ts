import { type Account, inOwnWorkspace } from '@bridle/api';
import { BridleError, limits } from '@bridle/flow';
import type { SecondFactor, Store } from '@bridle/store';
import { audited, type Transaction } from '../../platform/audit.ts';
import { attemptRate } from '../../platform/rates.ts';
import type { Services } from '../../platform/services.ts';
import { bareCode, stepOfCode } from './totp.ts';

const wrongCodes = attemptRate('wrong codes');

export async function hasSecondFactor(store: Store, { id }: Account): Promise<boolean> {
  return (await store.secondFactors.find(id))?.confirmed === true;
}

/** Uses a code up, or says why it will not do. */
async function useCode(
  { store: { secondFactors }, audit }: Transaction,
  { id, email }: Account,
  { failures }: SecondFactor,
  code: string,
  step: number | undefined,
): Promise<string | undefined> {
  if (await secondFactors.useRecoveryCode(id, code)) {
    audit('account.recovery_code_used', email, `${await secondFactors.recoveryCodesLeft(id)} left`);
    return undefined;
  }
  // A limit by the minute alone would let months of guessing succeed.
  if (failures >= limits.wrongCodesInARow)
    return 'After too many wrong codes, only a recovery code works. Use one, or ask an admin. Then change your password.';
  if (step !== undefined)
    return (await secondFactors.useStep(id, step)) ? undefined : 'This code was used already. Wait for the next one.';
  if ((await secondFactors.countFailure(id)) === limits.wrongCodesInARow)
    audit('account.second_factor_locked', email, `${limits.wrongCodesInARow} wrong codes in a row`);
  return 'The code is wrong.';
}

/**
 * Returns if the account has no second factor, or if the code is right. Call it only once the first factor has passed,
 * so that a stranger's guesses keep nobody out.
 */
export async function passSecondFactor(services: Services, account: Account, typed: string = ''): Promise<void> {
  const factor = await services.store.secondFactors.find(account.id);
  if (!factor?.confirmed) return;
  const code = bareCode(typed);
  if (!code) throw new BridleError('code_required', 'Enter the code from your authenticator app, or a recovery code.');
  const takeBack = await services.rates.count(wrongCodes, [[account.id, limits.wrongCodesPerMinute]]);
  const step = await stepOfCode(factor.secret, code, Date.now());
  const refusal = await audited({ services, principal: inOwnWorkspace(account) }, (transaction) =>
    useCode(transaction, account, factor, code, step),
  );
  if (refusal) throw new BridleError('wrong_code', refusal);
  await takeBack();
}
