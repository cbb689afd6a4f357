import type { Generated } from 'kysely';

/** What an admin allows workspaces, and what they have used of it. */
export interface CapTables {
  /** `taken_back` is how many of its credits were. People are named by their addresses. */
  grants: {
    id: Generated<number>;
    owner: string;
    credits: number;
    created_by: string;
    created_at: number;
    taken_back: number | null;
    taken_back_by: string | null;
    taken_back_at: number | null;
  };
  /** Tokens on other workspaces' shared providers, by the hour. */
  provider_usage: { owner: string; provider: string; hour: number; tokens: number };
}
