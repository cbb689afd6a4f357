/** The headers that HTTP itself defines for credentials. */
const standard = '^(?:(?:proxy-)?authorization|(?:set-)?cookie)$';

/** Words that leave little doubt, wherever in a name they stand. */
const likely =
  'authori[sz]ation|authentication|cookie|signature|hmac|token|secret|passw|credential|jwt|(?:api|access|private|subscription|functions)[-_]?key|(?:^|[-_])(?:o?auth|sig)(?:$|[-_])';

/** How the name of a credential's field ends, in snake case. */
export const credentialField = new RegExp(
  `(?:${[
    'secrets?|secret_(?:word|phrase|code|answer)|token|pass_?(?:word|wd?|phrase|code)|passwort|credentials?|authori[sz]ation|authentication|signature',
    '(?:api|access|secret|private|auth|app|application|client|subscription|licen[cs]e|master|admin|service|signing' +
      '|encryption|consumer|account|developer|functions|session|shared|security|integration|routing|write)_?key',
    'sess(?:ion)?_?id|jwt|bearer|csrf|xsrf|hmac|assertion|code_verifier|connection_string|card_?number',
    '(?:auth|authorization|access|security|verification)_code',
    '(?:^|_)(?:pwd|pw|psw|otp|totp|cvv|cvc|cookie)',
  ].join('|')})(?:_?(?:value|text|string|hash|confirm|confirmation|b64|base64|v?\\d+))?$`,
);

/** Each takes in the one before it. Choose by what a false alarm costs. */
const certainties = {
  /** For masking data that a flow reads on, as it may an `x-next-token`. */
  standard: new RegExp(standard, 'i'),
  /** For refusing a setting. Stored flows are held to it too, so a word that is added would stop some. */
  likely: new RegExp(likely, 'i'),
  /** For leaving a value out of a summary, which loses nothing. A very long name is not searched. */
  possible: new RegExp(`^.{200}|${likely}|${credentialField.source}|pass|key|auth|session`, 'is'),
};

/** Whether a header or a field holds a credential, by its name alone. `guessSecret` weighs its value too. */
export function namesCredential(name: string, certainty: keyof typeof certainties): boolean {
  return certainties[certainty].test(name);
}
