import { BridleError } from '@bridle/flow';

/** What nodemailer adds to an error. */
export interface SmtpError extends Error {
  code?: string;
  responseCode?: number;
}

export interface Login {
  user?: string;
  pass?: string;
}

/** A server may quote what it was sent, in the form in which it was sent. */
function withoutPassword(text: string, { user = '', pass }: Login = {}): string {
  if (!pass) return text;
  const encoded = [`\0${user}\0${pass}`, pass].map((form) => Buffer.from(form).toString('base64'));
  return [...encoded, encodeURIComponent(pass), pass].reduce((rest, form) => rest.replaceAll(form, '[password]'), text);
}

/** Words a failure. It keeps no `cause`, which could hold the password. */
export function smtpFailure(error: SmtpError, hasSentData: boolean, login: Login | undefined): BridleError {
  const { code, responseCode } = error;
  const reason = withoutPassword(error.message.trim(), login);
  if (hasSentData && code !== 'EMESSAGE') {
    return new BridleError('connection_lost', `The mail server did not confirm the message: ${reason}`);
  }
  // In SMTP, 4xx is for now and 5xx is for good.
  const options = { delivery: hasSentData ? 'answered' : 'unsent', retryable: (responseCode ?? 0) < 500 } as const;
  if (code === 'EAUTH') {
    return new BridleError('mail_login_failed', `The mail server refused the user and password: ${reason}`, options);
  }
  if (code === 'EENVELOPE' || code === 'EMESSAGE') {
    return new BridleError('mail_rejected', `The mail server refused the message: ${reason}`, options);
  }
  return new BridleError('unreachable', `Could not reach the mail server: ${reason}`, options);
}
