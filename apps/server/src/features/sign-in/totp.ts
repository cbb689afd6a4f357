import { randomInt } from 'node:crypto';

const STEP_MILLISECONDS = 30_000;
const RECOVERY_CODES = 10;
/** Without the letters and digits that look alike. Sixteen of them are 79 bits. */
const RECOVERY_ALPHABET = 'abcdefghjkmnpqrstuvwxyz23456789';

/** A new secret, with the URI that authenticator apps scan. SHA-1, six digits and 30 seconds are what all of them read. */
export async function newTotp(issuer: string, label: string): Promise<{ secret: string; uri: string }> {
  const { TOTP } = await import('otpauth');
  const totp = new TOTP({ issuer, label });
  return { secret: totp.secret.base32, uri: totp.toString() };
}

/** The time step that a code is of, if it is the present one or next to it. */
export async function stepOfCode(secret: string, code: string, now: number): Promise<number | undefined> {
  if (!/^\d{6}$/.test(code)) return undefined;
  const { TOTP } = await import('otpauth');
  const delta = new TOTP({ secret }).validate({ token: code, timestamp: now, window: 1 });
  return delta === null ? undefined : Math.floor(now / STEP_MILLISECONDS) + delta;
}

/** A code without the spaces, dashes and capitals that it may be typed with. */
export function bareCode(typed: string): string {
  return typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^a-z\d]/g, '');
}

export function newRecoveryCodes(): string[] {
  const letter = (): string => RECOVERY_ALPHABET.charAt(randomInt(RECOVERY_ALPHABET.length));
  const group = (): string => Array.from({ length: 4 }, letter).join('');
  return Array.from({ length: RECOVERY_CODES }, () => Array.from({ length: 4 }, group).join('-'));
}
