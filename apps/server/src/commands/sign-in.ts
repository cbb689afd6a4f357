import { BridleError } from '@bridle/flow';
import {
  endSessions,
  findCredentials,
  listPeople,
  openExistingDatabase,
  removeSecondFactor,
  Sealer,
  Settings,
  type StoragePlace,
} from '@bridle/store';
import { type Installation, loadKeysAlone } from '@bridle/store/installation';
import { SSO_SETTING, ssoSettings } from '../features/sign-in/sso-settings.ts';
import { audit, inOneTransaction } from './admin.ts';

/** Stops requiring single sign-on, and says whether it was required. */
export function allowPasswords(installation: Installation): Promise<boolean> {
  return inOneTransaction(openExistingDatabase(installation), async (database) => {
    const admin = (await listPeople(database)).find((person) => person.admin);
    if (!admin) return false;
    const { masterKey } = await loadKeysAlone(database, installation.folder, installation.masterKey);
    const settings = new Settings(database, new Sealer(masterKey));
    const sso = await ssoSettings({ settings });
    if (!sso?.required) return false;
    await settings.set(SSO_SETTING, { ...sso, required: false });
    await audit(database, admin.id, { action: 'account.sso_optional', target: sso.issuer });
    return true;
  });
}

/** Turns an account's second factor off and ends its sessions. False if it had none. */
export function resetSecondFactor(place: StoragePlace, email: string): Promise<boolean> {
  return inOneTransaction(openExistingDatabase(place), async (database) => {
    const account = (await findCredentials(database, email.trim().toLowerCase()))?.account;
    if (!account) throw new BridleError('not_found', `There is no account for ${email}.`);
    if (!(await removeSecondFactor(database, account.id))) return false;
    await endSessions(database, account.id);
    await audit(database, account.id, { action: 'account.second_factor_reset', target: account.email });
    return true;
  });
}
