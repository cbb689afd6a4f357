import pg from 'pg';
import { sqlError } from '../session.ts';

export type Cells = (string | null)[];

/** What is sent in one round trip, and who hears the answers. */
export interface Exchange {
  write(wire: Wire): void;
  onColumns?(columns: pg.FieldDef[]): void;
  onRow?(cells: Cells): void;
  /** Hears that a statement has run, with a tag such as `UPDATE 3`. */
  onDone?(tag: string): void;
  /** The index in `rows` that a refusal is about. */
  row?(): number | undefined;
}

/** The messages of the extended protocol, in which a text can be one statement only. */
export class Wire {
  readonly #connection: pg.Connection;

  constructor(connection: pg.Connection) {
    this.#connection = connection;
  }

  parse(text: string, types: number[] = []): void {
    this.#connection.parse({ name: '', text, types: types as never }, true);
  }

  describe(): void {
    this.#connection.describe({ type: 'S', name: '' }, true);
  }

  /** Runs what was parsed last. */
  execute(values: Cells = []): void {
    this.#connection.bind({ values: values as string[] }, true);
    this.#connection.execute({}, true);
  }

  run(text: string): void {
    this.parse(text);
    this.execute();
  }
}

/** An error that ends the session says nothing of the statement, so it is no refusal. */
export function refusalOf(error: unknown, row?: number): unknown {
  if (!(error instanceof pg.DatabaseError) || /^(57P|08)/.test(error.code ?? '')) return error;
  const parts = [error.message, error.detail, error.hint].filter((part) => part !== undefined);
  return sqlError(parts.map((part) => part.replace(/\.$/, '')).join('. '), error.code, row);
}

/** Sends many messages at once. The driver's own queries would take a round trip for each row. */
export function exchange(client: pg.Client, { write, onColumns, onRow, onDone, row }: Exchange): Promise<void> {
  return new Promise((resolve, reject) => {
    const ignore = (): void => {};
    const submittable = {
      submit(connection: pg.Connection): void {
        connection.stream.cork();
        write(new Wire(connection));
        connection.sync();
        connection.stream.uncork();
      },
      handleRowDescription: ({ fields }: { fields: pg.FieldDef[] }) => onColumns?.(fields),
      handleDataRow: ({ fields }: { fields: Cells }) => onRow?.(fields),
      handleCommandComplete: ({ text }: { text: string }) => onDone?.(text),
      handleError: (error: unknown) => reject(refusalOf(error, row?.())),
      handleReadyForQuery: () => resolve(),
      handleEmptyQuery: ignore,
      handlePortalSuspended: ignore,
      handleCopyData: ignore,
      handleCopyInResponse: () => client.connection.stream.destroy(),
    };
    client.query(submittable);
  });
}
