const prefixedKeys = [
  /[sr]k_(?:live|test|prod)_\w{8,}/,
  /(?:sk|xai|pplx|glpat|gldt|pypi|xkeysib|xapp|xox[a-z]|pat-(?:na|eu)\d)-(?=[\w-]{0,40}[\dA-Z])[\w-]{16,}/,
  /(?:gh[pousr]|github_pat|whsec|shp(?:at|ss|ca|pa)|hf|npm|gsk|r8|ntn|secret|do[por]_v1|lin_api|sbp|sk)_(?=\w{0,40}[\dA-Z])\w{20,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}/,
  /brh_[\da-f]{52}/,
  /AIza[\w-]{35}/,
  /(?:ya29\.|GOCSPX-|sq0(?:atp|csp)-|hvs\.)[\w.-]{20,}/,
  /SG\.[\w-]{16,}\.[\w-]{16,}/,
  /key-[\da-f]{32}/,
  /[\da-f]{32}-us\d{1,2}/,
];

/** Credentials that show what they are, wherever they stand, each with the reason to give. */
export const credentialShapes: [pattern: RegExp, reason: string][] = [
  [/-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,8}-----[\s\S]*?(?:-----END [A-Z ]+-----|$)/g, 'A private key'],
  [/(?<![\w-])eyJ[\w-]{6,}\.[\w-]*\.[\w.-]*[\w-]/g, 'A signed token (JWT)'],
  [/(?<!\d)\d{6,12}:[\w-]{30,}/g, 'A bot token'],
  [
    new RegExp(`(?<![\\w-])(?:${prefixedKeys.map(({ source }) => source).join('|')})`, 'g'),
    'Begins as a well-known kind of API key does',
  ],
];

export const uuid = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** Ids that services make random on purpose: `pi_3Mtw…`, Twilio's SIDs, ULIDs and MongoDB's. IBANs too. */
const publicId =
  /^(?:(?!key|api|tok|pat|sk|live|test|prod|re_)[a-z]{2,6}_[A-Za-z\d]{8,27}|[A-Z]{2}[\da-f]{32}|0[\dA-HJKMNP-TV-Z]{25}|[\da-f]{24}|[A-Z]{2}\d{2}[A-Z]{0,4}\d{10,26})$/;

function isRandomRun(run: string): boolean {
  if (/^[\da-f]+$/i.test(run)) return run.length >= 20 && /\d/.test(run) && /\D/.test(run);
  // Words and numbers make long stretches of one kind of character. Random text does not.
  const stretches = run.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const vowels = run.match(/[aeiou]/gi)?.length ?? 0;
  const letters = run.replace(/\d/g, '').length;
  if (letters < run.length * 0.4) return /[\da-f]{32}/.test(run) && letters > 4;
  if (/^[a-z\d]+$/.test(run) && (run.match(/\d+/g)?.length ?? 0) >= 4) return true;
  if (run.length < 18) return /[a-z]/.test(run) && /[A-Z]/.test(run) && run.length / stretches.length < 2.7;
  if ((run.match(/\d+/g)?.length ?? 0) >= 4) return true;
  const stretch = run.length / stretches.length;
  return stretch < 2.7 || (stretch < 4 && vowels < letters * 0.3) || vowels < letters * 0.2;
}

/** Whether a value is long and random, as a key is, and is no well-known kind of id. */
export function looksRandom(text: string): boolean {
  if (text.length < 16 || text.length > 2048 || !/^[\w+/=.~|:!*$%-]+$/.test(text)) return false;
  if (uuid.test(text) || publicId.test(text) || text.includes('://')) return false;
  const runs = text.split(/[^A-Za-z\d]+/);
  const isBase64 = /^[\w+/-]+=*$/.test(text) && (text.match(/[a-z][A-Z]/g)?.length ?? 0) >= 3;
  const long = isBase64 ? [...runs, runs.join('')] : runs;
  return long.some((run) => run.length >= 16 && isRandomRun(run));
}

/** Whether a value is made as people make passwords: to satisfy a rule, or from the word itself. */
export function looksLikePassword(text: string): boolean {
  if (!/^[\w!@#$%^&*?.+-]{8,64}$/.test(text) || /@.+\.[a-z]{2,}$|%[\da-f]{2}|^#/i.test(text) || !/\d/.test(text))
    return false;
  return (
    /p[a@4][s$5]{2}w(?:0rd|ord\d)|s3cr[e3]t/i.test(text) ||
    [/[a-z]/, /[A-Z]/, /[!@$%^&*]/].every((kind) => kind.test(text))
  );
}

/** Whether a value is random at all, be it a key or an id. */
export function isOpaque(text: string): boolean {
  return uuid.test(text) || (text.length >= 20 && publicId.test(text)) || looksRandom(text);
}
