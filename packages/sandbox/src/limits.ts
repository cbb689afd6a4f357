/** Bytes in a megabyte, as limits and their messages count them. */
export const megabyte = 1024 * 1024;

/** Every limit of the sandbox. Those on HTTP bodies and on arguments are the flow's. */
export const sandboxLimits = {
  sourceCharacters: 200_000,
  /** The interpreter's whole memory. */
  memoryBytes: 256 * megabyte,
  /** All the files of one call. */
  fileBytes: 32 * megabyte,
  printedBytes: 64 * 1024,
  /** A result, as JSON. */
  resultBytes: 16 * megabyte,
  /** The files that a call is given, and again those that it returns. */
  passedBytes: 32 * megabyte,
  returnedFiles: 100,
  requestsPerCall: 100,
  /** Calls that wait for a worker. */
  waitingCalls: 2000,
  waitingCallsPerOwner: 500,
  inspectionSeconds: 15,
  /** For reading a wheel, and again for compiling it. */
  wheelSeconds: 180,
} as const;
