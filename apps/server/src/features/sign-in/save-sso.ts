import { randomUUID } from 'node:crypto';
import { type GroupRule, personOf, type SsoFields } from '@bridle/api';
import { endPasswordSessions, membershipsOf, passwordHashOf, type Store, workspaceNames } from '@bridle/store';
import { audited } from '../../platform/audit.ts';
import type { Scope } from '../../platform/http/handler.ts';
import { invalid } from '../../platform/http/parse-request.ts';
import { webUrl } from '../../platform/http/web-url.ts';
import { liveRules } from './group-rules.ts';
import { domainOf, isAllowed, SSO_SETTING, type SsoSettings, ssoSettings } from './sso-settings.ts';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const ANY_ENTRA_TENANT = /^https:\/\/login\.[^/]*microsoftonline\.\w+\/(common|organizations|consumers)(\/|$)/i;

/** Providers' consoles show the address of the description, which is the issuer's with an ending. */
function issuerIn(typed: string): string {
  const issuer = typed.replace(/\/\.well-known\/openid-configuration\/?(\?.*)?$/, '');
  const url = webUrl(issuer);
  if (!url || url.search || url.hash || url.pathname.includes('/.well-known/'))
    invalid('The issuer must be a URL, such as https://accounts.google.com.');
  if (url.protocol === 'http:' && !LOOPBACK.test(url.hostname))
    invalid('The issuer must use https, since passwords and the client’s secret go there.');
  if (ANY_ENTRA_TENANT.test(url.href))
    invalid(`This issuer stands for every Microsoft tenant. Use your own: ${url.origin}/TENANT-ID/v2.0.`);
  return issuer;
}

/** What decides whether the provider signs someone in. */
function connectionOf({ issuer, clientId, clientSecret, scopes }: Omit<SsoSettings, 'revision'>): string {
  return JSON.stringify([issuer, clientId, clientSecret, scopes]);
}

function isSameRule(a: GroupRule, b: GroupRule): boolean {
  return a.group === b.group && a.workspace === b.workspace && a.role === b.role;
}

/** A rule adds members, which only an owner may. One that another admin made can stay. */
async function assertOwnsNewRules(store: Store, admin: string, rules: GroupRule[], kept: GroupRule[]): Promise<void> {
  const theirs = await membershipsOf(store.database, admin);
  for (const rule of rules) {
    if (theirs.get(rule.workspace)?.role !== 'owner' && !kept.some((other) => isSameRule(rule, other)))
      invalid(`The rule for the group ${rule.group} must name a workspace that you are an owner of.`);
  }
}

/** `cameBy` is the revision that the admin's own session was signed in under, if it came from the provider. */
export function saveSso(scope: Scope, fields: SsoFields & { clientSecret?: string }, cameBy?: string): Promise<void> {
  const admin = personOf(scope.principal);
  const issuer = issuerIn(fields.issuer);
  return audited(scope, async ({ store, audit }) => {
    const before = await ssoSettings(store);
    const clientSecret =
      fields.clientSecret ??
      (before?.issuer === issuer ? before.clientSecret : invalid('Enter the client’s secret for this issuer.'));
    await assertOwnsNewRules(store, admin.id, fields.rules, before?.rules ?? []);
    const wanted = { ...fields, issuer, clientSecret, rules: await liveRules(store, fields.rules) };
    const revision = before && connectionOf(before) === connectionOf(wanted) ? before.revision : randomUUID();
    const { name, domains, rules, required } = wanted;

    if (required && before?.required && revision !== before.revision)
      invalid(
        'Stop requiring single sign-on before you change its issuer, client or scopes: a mistake would lock everyone out.',
      );
    if (required && !before?.required && revision !== cameBy)
      invalid(`Sign in with ${name} yourself before you require it, so that it cannot lock you out.`);
    const hasOtherWay = !required && (await passwordHashOf(store.database, admin.id));
    if (!hasOtherWay && !isAllowed(wanted, admin.email))
      invalid(`Allow ${domainOf(admin.email)} too, or you could not sign in yourself.`);

    await store.settings.set(SSO_SETTING, { ...wanted, revision } satisfies SsoSettings);
    const hasNewSecret = clientSecret !== before?.clientSecret;
    audit('account.sso_saved', issuer, `Domains: ${domains.join(', ') || 'none'}`, hasNewSecret && 'new secret');
    const earlier = before?.rules ?? [];
    const names = await workspaceNames(
      store.database,
      [...earlier, ...rules].map(({ workspace }) => workspace),
    );
    for (const [action, these, those] of [
      ['account.sso_rule_added', rules, earlier],
      ['account.sso_rule_removed', earlier, rules],
    ] as const) {
      for (const rule of these.filter((each) => !those.some((other) => isSameRule(each, other))))
        audit(action, rule.group, `As ${rule.role} of ${names.get(rule.workspace) ?? rule.workspace}`);
    }
    if (required === (before?.required ?? false)) return;
    if (required) await endPasswordSessions(store.database);
    audit(required ? 'account.sso_required' : 'account.sso_optional', issuer);
  });
}

export function removeSso(scope: Scope): Promise<void> {
  const { id, email } = personOf(scope.principal);
  return audited(scope, async ({ store, audit }) => {
    const before = await ssoSettings(store);
    if (!before) return;
    if (!(await passwordHashOf(store.database, id)))
      invalid(
        `You have no password, so this would lock you out. First run "bridle user reset ${email}" on the server.`,
      );
    await store.settings.remove(SSO_SETTING);
    audit('account.sso_removed', before.issuer);
  });
}
