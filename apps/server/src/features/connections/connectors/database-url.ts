import { type DatabaseFields, orUndefined } from '@bridle/flow';
import { invalid } from '../../../platform/http/parse-request.ts';

/** A URL that asks for TLS gets it verified, whatever its own driver would do. */
const tlsModes: [RegExp, DatabaseFields['tls']][] = [
  [/^(disabled?|false|0)$/i, 'off'],
  [/^(no-verify|accept_invalid_certs)$/i, 'unverified'],
  [/^(allow|prefer|preferred)$/i, undefined],
  [/^verify[-_]ca$/i, 'verify-ca'],
  [/^/, 'verify'],
];
const tlsOption = /^(ssl-?mode|ssl|usessl|sslaccept|tls)$/i;
/** What providers add for other drivers, and changes neither where a query goes nor what it finds. */
const harmlessOption =
  /^(channel_binding=|sslnegotiation=|application_name=|connect_timeout=|pgbouncer=|connection_limit=|pool_timeout=|supa=|reconnect=|charset=|sslrootcert=system$|schema=public$)/i;

const decode = (part: string): string | undefined => (orUndefined(() => decodeURIComponent(part)) ?? part) || undefined;

/**
 * The fields of a pasted URL. It is split at its last @, since passwords are often pasted with their / ? # and @ as they
 * are. No message quotes it.
 */
export function fieldsOfUrl(pasted: string, schemes: readonly string[]): DatabaseFields {
  const text = pasted.replace(/^(?:export )?\w+=|^psql +/, '').replace(/^(["'])(.*)\1$/, '$2');
  const [, scheme = '', user = '', password, rest] =
    /^(?:jdbc:)?(\w+)(?:\+\w+)?:\/\/(?:(?![^/@]*\/[^?@]*\?[^@]*=)([^:/]*)(?::(.*))?@)?([^@?]*(?:\?.*)?)$/is.exec(
      text,
    ) ?? [];
  const url = schemes.includes(scheme.toLowerCase()) ? URL.parse(`db://${rest}`) : null;
  if (!url?.hostname) return invalid(`url: Write it as ${schemes[0]}://user:password@host:port/database.`);
  const fields: DatabaseFields = {
    host: decode(url.hostname),
    port: Number(url.port) || undefined,
    database: decode(url.pathname.slice(1)),
    user: decode(user),
    password: password && decode(password),
  };
  for (const [name, value] of url.searchParams) {
    if (name === 'user' || name === 'password') fields[name] = value;
    else if (tlsOption.test(name)) fields.tls = tlsModes.find(([pattern]) => pattern.test(value))?.[1];
    else if (!harmlessOption.test(`${name}=${value}`))
      invalid(
        `url: The option "${name.slice(0, 40)}" is not supported. Remove it${/cert|ca$/i.test(name) ? ', and give the certificate as ca' : ''}.`,
      );
  }
  return fields;
}
