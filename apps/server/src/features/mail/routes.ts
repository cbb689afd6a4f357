import { type MailSummary, type mailRoutes, personOf } from '@bridle/api';
import { toBridleError } from '@bridle/flow';
import { verifyMail } from '@bridle/tools';
import { audited } from '../../platform/audit.ts';
import { checkMailSettings } from '../../platform/environment.ts';
import type { Handlers } from '../../platform/http/handler.ts';
import type { Services } from '../../platform/services.ts';
import { MAIL_SETTING, mailSettings } from '../../platform/settings/mail.ts';

const CONNECTION_TEST_MILLISECONDS = 20_000;

async function mailSummary(services: Services, isAdmin: boolean): Promise<MailSummary> {
  const settings = await mailSettings(services);
  if (!settings) return { source: null, url: null, from: null };
  const url = Object.assign(new URL(settings.url), { password: '' });
  const source = settings === services.environment.mail ? 'environment' : 'settings';
  return { source, url: isAdmin ? url.href : null, from: settings.from };
}

export const mailHandlers: Handlers<typeof mailRoutes> = {
  'GET /api/mail': ({ services, principal }) => mailSummary(services, personOf(principal).admin),

  async 'PUT /api/mail'({ services, principal, body }) {
    checkMailSettings(body, 'The mail server’s URL');
    await audited({ services, principal }, async ({ store, audit }) => {
      await store.settings.set(MAIL_SETTING, body);
      audit('mail.saved', 'Mail server', `From ${body.from}`);
    });
    return mailSummary(services, true);
  },

  'DELETE /api/mail': (request) =>
    audited(request, async ({ store, audit }) => {
      await store.settings.remove(MAIL_SETTING);
      audit('mail.deleted', 'Mail server');
    }),

  async 'POST /api/mail/test'({ services }) {
    const settings = await mailSettings(services);
    if (!settings) return { ok: false, detail: 'No mail server is set.' };
    return verifyMail(settings, AbortSignal.timeout(CONNECTION_TEST_MILLISECONDS)).then(
      () => ({ ok: true, detail: 'The mail server accepted the connection.' }),
      (error) => ({ ok: false, detail: toBridleError(error).message }),
    );
  },
};
