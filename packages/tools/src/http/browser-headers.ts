interface Header {
  name: string;
  value: string;
}

/** Nobody types these. */
const sureSign = /^sec-(?:fetch|ch)-/i;
/** Together, these are what is left of a browser's paste that somebody has trimmed. */
const ofAVisit = [/^referer:/i, /^if-(?:none-match|modified-since): [^*]/i];
/** A browser sends no `Sec-` header over plain HTTP, nor did Safari before 16.4. People type one or two of these. */
const signs = [
  /^user-agent: Mozilla\/5\.0 \(.*(?:AppleWebKit|Gecko)\//i,
  /^accept: .*\*\/\*/i,
  /^accept-language:/i,
  /^accept-encoding: gzip, /i,
  /^connection: keep-alive/i,
  ...ofAVisit,
  /^(?:priority|upgrade-insecure-requests|dnt|te|pragma):/i,
];
const SIGNS_NEEDED = 3;

/** They describe the page, the browser's cache or its connection. */
const ofThePage =
  /^(?:sec-.*|authority|referer|priority|pragma|cache-control|te|dnt|upgrade-insecure-requests|accept-encoding|alt-used|purpose|save-data|device-memory|downlink|ect|rtt|dpr|viewport-width|x-client-data|x-browser-.*|if-range)$/i;
/** They name one page view in a monitoring service. */
const tracing =
  /^(?:traceparent|tracestate|baggage|sentry-trace|newrelic|x-newrelic-id|b3|x-b3-.*|x-datadog-.*|uber-trace-id|x-amzn-trace-id|x-cloud-trace-context|x-instana-.|x-dtpc|x-dtreferer|elastic-apm-traceparent|request-context|(?:x-)?(?:(?:ms-)?client-)?(?:request|correlation|trace)-?id)$/i;
const conditional = /^if-(?:none-match|modified-since|match|unmodified-since)$/i;
/** Cookies that analytics and advertising scripts keep about the visitor. */
const analyticsCookie =
  /^(?:_ga(?:_\w+|t\w*|c_.*)?|_gid|_gcl_\w+|__utm\w|_fb[pc]|_hj\w+|_clck|_clsk|_uet[sv]id|_pk_(?:id|ses|ref)\..*|ajs_\w+|amp(?:litude)?_\w+|mp_\w+_mixpanel|ph_\w+_posthog|__hs\w+|hubspotutk|__kla_id|_dd_s|_ttp|_pin_unauth)$/i;

/** Whether these headers are those of a browser's "Copy as cURL". */
export function isFromBrowser(headers: readonly Header[]): boolean {
  if (headers.some(({ name }) => sureSign.test(name))) return true;
  const lines = headers.map(({ name, value }) => `${name}: ${value}`);
  const isThere = (sign: RegExp): boolean => lines.some((line) => sign.test(line));
  return ofAVisit.every(isThere) || signs.filter(isThere).length >= SIGNS_NEEDED;
}

function isOnlyForBrowser({ name, value }: Header, method: string): boolean {
  // A range of rows is the page's own way of paging.
  if (/^range$/i.test(name)) return /^bytes=/i.test(value);
  // A write's condition keeps it from overwriting somebody's change.
  if (conditional.test(name))
    return /^(?:GET|HEAD)$/.test(method) || /^if-(?:none|modified)\S+ [^*]/i.test(`${name} ${value}`);
  return ofThePage.test(name) || tracing.test(name);
}

/** Those of a browser's `-H` headers that the API needs. A note names the rest. */
export function withoutBrowserHeaders(headers: Header[], method: string, notes: Set<string>): Header[] {
  const { kept = [], dropped = [] } = Object.groupBy(headers, (header) =>
    isOnlyForBrowser(header, method) ? 'dropped' : 'kept',
  );
  const names = [...new Set(dropped.map(({ name }) => name))];
  const remedy = names.some((name) => /^referer$/i.test(name)) ? ' If the API wants a Referer, add one with -e.' : '';
  if (names.length > 0)
    notes.add(`These headers are left out, as only a browser needs them: ${names.join(', ')}.${remedy}`);
  return kept;
}

/** A browser's headers without the cookies that track its visitor. A note names them. */
export function withoutAnalyticsCookies(headers: Header[], notes: Set<string>): Header[] {
  const nameOf = (cookie: string): string => (cookie.split('=', 1)[0] as string).trim();
  return headers.flatMap((header) => {
    if (!/^cookie$/i.test(header.name)) return [header];
    const { kept = [], dropped } = Object.groupBy(header.value.split(';'), (cookie) =>
      analyticsCookie.test(nameOf(cookie)) ? 'dropped' : 'kept',
    );
    if (dropped)
      notes.add(`These cookies are left out, as they only track a visitor: ${dropped.map(nameOf).join(', ')}.`);
    const value = kept.join(';').trim();
    return value ? [{ name: header.name, value }] : [];
  });
}
