import type { ToolSpec } from './tool-spec.ts';

/** Tests a destination against a node's `allow` list. */
export interface AllowList {
  hasUrl(url: URL): boolean;
  hasRecipient(address: string): boolean;
}

interface HostPattern {
  subdomains: boolean;
  hostname: string;
  port: string | undefined;
}

/** Reads `example.com`, `*.example.com` or `example.com:8443`, spelled as URLs spell hosts. */
function parseHost(entry: string): HostPattern | undefined {
  const [, wildcard, host, port] = /^(\*\.)?(\[[\d:a-f.]+\]|[^\s/:@*?#\\]+)(?::(\d{1,5}))?$/i.exec(entry) ?? [];
  const hostname = host && URL.parse(`http://${host}`)?.hostname.replace(/\.$/, '');
  return hostname ? { subdomains: wildcard !== undefined, hostname, port } : undefined;
}

function matchesHost({ subdomains, hostname }: HostPattern, host: string): boolean {
  return subdomains ? host.endsWith(`.${hostname}`) : host === hostname;
}

/** Reads `name@example.com` or `*@example.com`. */
function parseRecipient(entry: string): { mailbox: string; host: HostPattern } | undefined {
  const [, mailbox, domain = ''] = /^(\*|[^\s@*]+)@([^:]+)$/.exec(entry.toLowerCase()) ?? [];
  const host = parseHost(domain);
  return mailbox && host ? { mailbox, host } : undefined;
}

/** Why an entry cannot stand in this tool's `allow` list. */
export function allowEntryFault(entry: string, reaches: ToolSpec['reaches']): string | undefined {
  if (reaches === 'recipients') {
    return parseRecipient(entry) ? undefined : `"${entry}" is not an address. Write a@example.com or *@example.com.`;
  }
  return parseHost(entry) ? undefined : `"${entry}" is not a host. Write api.example.com or *.example.com.`;
}

export function compileAllowList(entries: readonly string[]): AllowList {
  const hosts = entries.flatMap((entry) => parseHost(entry) ?? []);
  const recipients = entries.flatMap((entry) => parseRecipient(entry) ?? []);
  return {
    hasUrl(url) {
      const port = url.port || (url.protocol === 'https:' ? '443' : '80');
      const hostname = url.hostname.replace(/\.$/, '');
      return hosts.some((host) => matchesHost(host, hostname) && (host.port ?? port) === port);
    },
    hasRecipient(address) {
      const given = parseRecipient(address);
      if (!given || given.host.subdomains) return false;
      // "%" and "!" ask some mail servers to relay elsewhere, so a wildcard does not cover them.
      const isPlain = !/[%!]/.test(given.mailbox);
      return recipients.some(
        ({ mailbox, host }) =>
          (mailbox === given.mailbox || (mailbox === '*' && isPlain)) && matchesHost(host, given.host.hostname),
      );
    },
  };
}
