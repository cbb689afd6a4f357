import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Installation } from '@bridle/server/installation';
import { InvalidArgumentError, Option } from 'commander';

export function dataOption(): Option {
  return new Option('--data <dir>', 'the folder for the database and the master key')
    .env('BRIDLE_DATA')
    .default(join(homedir(), '.bridle'), '~/.bridle');
}

/** The installation that a command works on, with the master key if the environment has it. */
export function installationOf(data: string): Installation {
  const { BRIDLE_DATABASE_URL: url, BRIDLE_MASTER_KEY: key } = process.env;
  return { folder: data, databaseUrl: url?.trim() || undefined, masterKey: key || undefined };
}

export function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from 0 to ${most}.`);
  };
}
