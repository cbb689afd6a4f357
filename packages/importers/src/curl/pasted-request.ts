/** The request that a pasted command makes, before anything is classified. */
export interface PastedRequest {
  method: string;
  /** As curl would send it, with a scheme and without user, password or fragment. It may begin with a placeholder. */
  url: string;
  /**
   * In order and as spelled, with those that options imply (`Content-Type`, `Cookie`, a bearer token). Not those that
   * the connection sets, nor those that only a browser needs, nor curl's own `User-Agent` and `Accept`, nor the
   * `Content-Type` of `multipart`.
   */
  headers: { name: string; value: string }[];
  /** From `-u` or from the URL. */
  basic?: { user: string; password: string };
  body?: string;
  /** The body is a file, which each call supplies. */
  uploadsBody?: true;
  /** From `-F`, or from a browser's raw multipart body. A part that `uploads` is such a file, and has no value. */
  multipart?: { name: string; value: string; contentType?: string; filename?: string; uploads?: 'one' | 'many' }[];
  followRedirects: boolean;
  /** Seconds. */
  timeout?: number;
  /** Variables that the shell would have expanded, spelled as they were left in the text: `$TOKEN`, `%KEY%`. */
  variables: string[];
  /** Names all that was left out. */
  notes: string[];
}
