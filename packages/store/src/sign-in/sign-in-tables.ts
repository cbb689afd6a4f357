import type { Generated } from 'kysely';

export interface SignInTables {
  /** Who an account is at the identity provider. `client_id` is the client that last saw that subject. */
  identities: { user_id: string; issuer: string; subject: string; client_id: string };
  second_factors: {
    user_id: string;
    sealed_secret: string;
    /** Until a code has confirmed it, it guards nothing. */
    confirmed: Generated<number>;
    /** The time step of the last code that was accepted. */
    last_step: Generated<number>;
    /** Wrong codes since then. */
    failures: Generated<number>;
  };
  recovery_codes: { user_id: string; hash: string };
}
