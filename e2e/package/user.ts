import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { withoutOwnSettings } from '../support/product.ts';
import { foldersOf, type NodeMajor } from './nodes.ts';

// What the npm and pnpm that run this check say of themselves, and folders that would stand in for a private home.
const leftOut =
  /^(npm_(?!config_)|npm_config_(user_agent|local_prefix|cache|package_lock_only)$|XDG_|NODE_COMPILE_CACHE$)/;

/** Runs a program to its end, and gives its stdout, trimmed. Rejects, with all that it printed, if it fails. */
export async function runProgram(
  [program = '', ...args]: string[],
  { stdin = '', ...options }: { cwd: string; env?: NodeJS.ProcessEnv; stdin?: string },
): Promise<string> {
  const finished = promisify(execFile)(program, args, options);
  finished.child.stdin?.on('error', () => {}).end(stdin);
  const { stdout } = await finished.catch((error) => Promise.reject(new Error(error.message + error.stdout)));
  return stdout.trim();
}

/** Someone with one version of Node, an empty project, and a home and a temporary folder of their own. */
export class User implements Disposable {
  readonly #folder = mkdtempSync(join(tmpdir(), 'bridle-package-'));
  readonly project = this.makeFolder('my project');
  readonly home = this.makeFolder('home');
  readonly temporary = this.makeFolder('temporary');
  readonly #path: string;

  private constructor(path: string) {
    this.#path = path;
  }

  /** `otherPrograms` is the rest of their PATH. */
  static async with(node: NodeMajor, otherPrograms = process.env.PATH): Promise<User> {
    return new User([...(await foldersOf(node)), otherPrograms].join(delimiter));
  }

  /** The environment of their commands. */
  get env(): NodeJS.ProcessEnv {
    return {
      ...Object.fromEntries(Object.entries(withoutOwnSettings()).filter(([name]) => !leftOut.test(name))),
      PATH: this.#path,
      HOME: this.home,
      TMPDIR: this.temporary,
      npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), '.npmrc'),
      npm_config_update_notifier: 'false',
      // The registry's package of this name is not ours, so npx must never fetch it.
      npm_config_yes: 'false',
    };
  }

  makeFolder(name: string): string {
    mkdirSync(join(this.#folder, name));
    return join(this.#folder, name);
  }

  /** Installs a package into the project, with this machine's download caches. */
  async install(source: string): Promise<void> {
    const { BRIDLE_CACHE, XDG_CACHE_HOME, XDG_DATA_HOME } = process.env;
    const caches = { HOME: homedir(), TMPDIR: tmpdir(), BRIDLE_CACHE, XDG_CACHE_HOME, XDG_DATA_HOME };
    const command = ['npm', 'install', '--prefix=.', '--no-audit', '--engine-strict', source];
    await runProgram(command, { cwd: this.project, env: { ...this.env, ...caches } });
  }

  /** Runs a command in the project. */
  run(command: string[], { stdin, env }: { stdin?: string; env?: NodeJS.ProcessEnv } = {}): Promise<string> {
    return runProgram(command, { cwd: this.project, env: { ...this.env, ...env }, stdin });
  }

  [Symbol.dispose](): void {
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
