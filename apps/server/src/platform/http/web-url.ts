/** An http or https URL that names one host, and no user. */
export function webUrl(text: string): URL | undefined {
  const url = URL.parse(text.trim());
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.host.includes('*')
    ? url
    : undefined;
}
