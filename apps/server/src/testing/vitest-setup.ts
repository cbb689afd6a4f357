// Runs before each test file, of every package.
import { afterAll, vi } from 'vitest';

// A hash takes a tenth of a second, and most scenarios add an account with the same password. The hash is a real one, and
// every sign-in is checked against it in full.
vi.mock('better-auth/crypto', async (original) => {
  const crypto = await original();
  const hashes = new Map();
  return { ...crypto, hashPassword: (password) => hashes.getOrInsertComputed(password, crypto.hashPassword) };
});

// The worker goes on to another file.
afterAll(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});
