import type { Kysely } from 'kysely';

interface Tables {
  providers: { kind: string; base_url: string | null; protocol: string | null };
}

/** Each provider keeps the protocol that it spoke: Responses for the kind `openai` at OpenAI's own origin alone. */
export async function protocols(untyped: Kysely<unknown>): Promise<void> {
  const database = untyped as Kysely<Tables>;
  await database.schema.alterTable('providers').addColumn('protocol', 'text').execute();
  const providers = database.updateTable('providers');
  await providers.set({ protocol: 'chat-completions' }).where('kind', 'in', ['openai', 'openai-compatible']).execute();
  await providers
    .set({ protocol: 'responses' })
    .where('kind', '=', 'openai')
    .where((row) =>
      row('base_url', 'is', null)
        .or('base_url', '=', 'https://api.openai.com')
        .or('base_url', 'like', 'https://api.openai.com/%'),
    )
    .execute();
}
