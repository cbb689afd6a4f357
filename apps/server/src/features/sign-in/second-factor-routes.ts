import { type Account, personOf, type secondFactorRoutes } from '@bridle/api';
import { BridleError } from '@bridle/flow';
import { endSessions, listPeople, notFound, passwordHashOf, removeSecondFactor, type Store } from '@bridle/store';
import { audited, auditedClearingCaches } from '../../platform/audit.ts';
import type { Exchange, Handlers, Scope } from '../../platform/http/handler.ts';
import { invalid } from '../../platform/http/parse-request.ts';
import { countGuess } from '../accounts/guesses.ts';
import { checkOwnPassword, signedInPerson } from '../accounts/passwords.ts';
import { hasSecondFactor } from './second-factor.ts';
import { bareCode, newRecoveryCodes, newTotp, stepOfCode } from './totp.ts';

const IS_ON = 'Your second factor is on already.';

/** The signed-in person, once they have given their password again. */
async function reconfirmed(request: Exchange & Scope & { body: { password: string } }): Promise<Account> {
  const person = signedInPerson(request.principal);
  await countGuess(request, person.email, () => checkOwnPassword(request, request.body.password));
  return person;
}

async function issueRecoveryCodes(store: Store, { id }: Account): Promise<{ recoveryCodes: string[] }> {
  const recoveryCodes = newRecoveryCodes();
  await store.secondFactors.replaceRecoveryCodes(id, recoveryCodes.map(bareCode));
  return { recoveryCodes };
}

export const secondFactorHandlers: Handlers<typeof secondFactorRoutes> = {
  async 'GET /api/auth/factors'({ services: { store }, principal }) {
    const person = personOf(principal);
    return {
      password: (await passwordHashOf(store.database, person.id)) !== undefined,
      secondFactor: await hasSecondFactor(store, person),
      recoveryCodesLeft: await store.secondFactors.recoveryCodesLeft(person.id),
    };
  },

  async 'POST /api/auth/second-factor'(request) {
    const { store, site } = request.services;
    const { id, email } = await reconfirmed(request);
    // The host tells two servers apart in the app. A colon would end the issuer's name there.
    const host = new URL(site.originOf(request.incoming)).hostname.replaceAll(':', '.');
    const totp = await newTotp(`Bridle (${host})`, email);
    return (await store.secondFactors.begin(id, totp.secret)) ? totp : invalid(IS_ON);
  },

  async 'POST /api/auth/second-factor/confirm'(request) {
    const { services, principal, body, incoming } = request;
    const person = signedInPerson(principal);
    const factor = (await services.store.secondFactors.find(person.id)) ?? invalid('Begin by making a secret.');
    if (factor.confirmed) invalid(IS_ON);
    const step = await stepOfCode(factor.secret, bareCode(body.code), Date.now());
    if (step === undefined)
      invalid('The code is wrong. Check that your device’s clock is right, and try the next one.');
    const session = await services.sessions.find(incoming);
    return audited(request, async ({ store, audit }) => {
      const isFirst = await store.secondFactors.useStep(person.id, step);
      if (!isFirst || (await store.secondFactors.find(person.id))?.secret !== factor.secret)
        invalid('This set-up was finished or begun anew in another tab.');
      await endSessions(store.database, person.id, session?.id);
      audit('account.second_factor_on', person.email);
      return issueRecoveryCodes(store, person);
    });
  },

  async 'POST /api/auth/second-factor/recovery-codes'(request) {
    const person = await reconfirmed(request);
    return audited(request, async ({ store, audit }) => {
      if (!(await hasSecondFactor(store, person))) invalid('Your second factor is off.');
      audit('account.recovery_codes_replaced', person.email);
      return issueRecoveryCodes(store, person);
    });
  },

  async 'POST /api/auth/second-factor/turn-off'(request) {
    const { id, email } = await reconfirmed(request);
    await audited(request, async ({ store, audit }) => {
      if (await removeSecondFactor(store.database, id)) audit('account.second_factor_off', email);
    });
  },

  'DELETE /api/accounts/:id/second-factor': ({ params: { id }, ...scope }) =>
    auditedClearingCaches(
      scope,
      async ({ store: { database }, audit }) => {
        if (id === personOf(scope.principal).id) invalid('Turn your own off in Settings → Account.');
        const { email } = (await listPeople(database)).find((person) => person.id === id) ?? notFound('account', id);
        if (!(await removeSecondFactor(database, id)))
          throw new BridleError('invalid_request', `${email} has no second factor.`);
        await endSessions(database, id);
        audit('account.second_factor_reset', email);
      },
      id,
    ),
};
