/** How the connection is protected: TLS from the first byte, an upgrade that must succeed, or one that need not. */
export type Security = 'tls' | 'starttls' | 'optional';

/** An SMTP server as its form shows it. */
export interface SmtpFields {
  host: string;
  /** Empty for the usual port of its security. */
  port: string;
  security: Security;
  user: string;
  password: string;
}

export const usualPorts: Record<Security, string> = { tls: '465', starttls: '587', optional: '25' };

/** The URL that the server stores. Options that the form does not show are kept while the host stays the same. */
export function toSmtpUrl({ host, port, security, user, password }: SmtpFields, storedUrl?: string | null): string {
  const name = /^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(host.trim()) ? `[${host.trim()}]` : host.trim();
  const hostname = /^(\[.*\]|[^\s/\\:@?#]+)$/.test(name) && URL.parse(`http://${name}`)?.hostname;
  if (!hostname) throw new Error(`"${host}" is not a host. Write only its name, such as smtp.example.com.`);
  const credentials = user ? `${encodeURIComponent(user)}:${encodeURIComponent(password)}@` : '';
  const address = `${credentials}${hostname}:${port || usualPorts[security]}`;
  const stored = URL.parse(storedUrl ?? '');
  const options = new URLSearchParams(stored?.hostname === hostname ? stored.search : '');
  options.delete('requireTLS');
  if (security !== 'optional') options.delete('ignoreTLS');
  if (security !== 'tls') options.set('requireTLS', String(security === 'starttls'));
  return `${security === 'tls' ? 'smtps' : 'smtp'}://${address}${options.size ? `?${options}` : ''}`;
}

/** The form's fields for a stored URL, or for none. */
export function fromSmtpUrl(text: string | null): SmtpFields {
  const url = URL.parse(text ?? '');
  if (!url) return { host: '', port: '', security: 'starttls', user: '', password: '' };
  // Where the URL does not say, the server requires TLS of a login.
  const isImplied = url.username !== '' && url.searchParams.get('ignoreTLS') !== 'true';
  const upgrade = (url.searchParams.get('requireTLS') ?? String(isImplied)) === 'true' ? 'starttls' : 'optional';
  return {
    host: url.hostname,
    port: url.port || (url.protocol === 'smtps:' ? usualPorts.tls : usualPorts.starttls),
    security: url.protocol === 'smtps:' ? 'tls' : upgrade,
    user: decodeURIComponent(url.username),
    password: '',
  };
}
