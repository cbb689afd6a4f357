import { homedir } from 'node:os';
import { join } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';

export function dataOption(): Option {
  return new Option('--data <dir>', 'the folder for the database and the master key')
    .env('BRIDLE_DATA')
    .default(join(homedir(), '.bridle'), '~/.bridle');
}

/** The installation that a command works on. */
export function placeOf(data: string): { folder: string; databaseUrl: string | undefined } {
  return { folder: data, databaseUrl: process.env.BRIDLE_DATABASE_URL?.trim() || undefined };
}

/** The same, with the master key if the environment has it. */
export function installationOf(data: string): ReturnType<typeof placeOf> & { masterKey: string | undefined } {
  return { ...placeOf(data), masterKey: process.env.BRIDLE_MASTER_KEY || undefined };
}

export function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from 0 to ${most}.`);
  };
}
