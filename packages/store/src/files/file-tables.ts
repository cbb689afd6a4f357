import type { Place } from '@bridle/files';

export interface FileTables {
  /** A row is there before its bytes are, and until they are gone, so that a crash leaves none that nobody knows of. */
  files: {
    id: string;
    owner: string;
    name: string;
    type: string;
    bytes: number;
    sha256: string;
    place: Place;
    state: 'writing' | 'stored' | 'removing';
    /** The id of the person or the limited key. Null for what a run made. */
    uploader: string | null;
    customer: string | null;
    guarded: number;
    created_at: number;
    /** When to see whether anything still holds it. */
    check_at: number | null;
  };
  /** What keeps a file: a run; or, with `flow_id`, that flow's draft, its versions or one of its test cases. */
  file_holds: { holder: string; file_id: string; owner: string; flow_id: string | null; created_at: number };
  file_chunks: { owner: string; file_id: string; number: number; content: Uint8Array };
  file_totals: { owner: string; bytes: number };
}
