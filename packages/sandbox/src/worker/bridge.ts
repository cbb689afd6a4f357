import { randomFillSync } from 'node:crypto';
import { sandboxLimits } from '../limits.ts';
import { Channel } from './channel.ts';
import { errno, type HostFunction } from './internals.ts';
import { crash } from './pipe.ts';

const fileCalls = `ioctl fcntl64 openat faccessat chdir fchdir chmod fchmod fchmodat2 fchown32 dup dup3 fdatasync stat64
  fstat64 lstat64 newfstatat truncate64 ftruncate64 getcwd getdents64 mkdirat readlinkat unlinkat rmdir renameat
  symlinkat utimensat statfs64 fstatfs64`;
const clockAndMemoryCalls = `_tzset_js _timegm_js _mktime_js _localtime_js _gmtime_js _munmap_js _msync_js _mmap_js
  clock_time_get clock_res_get emscripten_date_now emscripten_get_now emscripten_get_heap_max`;
const otherCalls = `environ_get environ_sizes_get fd_close fd_seek fd_sync fd_fdstat_get fd_pread fd_pwrite
  Jsv_GetError_import JsvError_Check`;

/** Imports that reach only the clock, the interpreter's own memory and its virtual files. */
const harmless = new Set([
  ...fileCalls.split(/\s+/).map((name) => `__syscall_${name}`),
  ...`${clockAndMemoryCalls} ${otherCalls}`.split(/\s+/),
]);

/** Imports that the standard library calls in the ordinary way, each with the answer that it always gets. */
const fixedAnswers: Record<string, number> = {
  _emscripten_system: -errno.notImplemented,
  __syscall_socket: -errno.denied,
  __syscall_pipe: -errno.notImplemented,
  __syscall_pipe2: -errno.notImplemented,
  getaddrinfo: -4,
  _emscripten_lookup_name: 0,
  __syscall_getuid32_js: 0,
  __syscall_umask_js: 0o22,
  _try_fcntl64: 0,
  _Py_CheckEmscriptenSignals_Helper: 0,
  can_run_sync_js: 0,
};

const endsProcess = /^(exit|proc_exit|_abort_js|__call_sighandler|_emscripten_runtime_keepalive_clear)$/;

/** Stands between WebAssembly and every JavaScript function that it imports. Once closed, it never opens again. */
export class Bridge {
  channel = new Channel(Buffer.alloc(0));
  #memory: { buffer: ArrayBuffer } | undefined;

  close(memory: { buffer: ArrayBuffer }): void {
    this.#memory = memory;
  }

  /** The function to import in place of the original. */
  guard(name: string, original: HostFunction): HostFunction {
    if (harmless.has(name)) return original;
    const replacement = this.#replacement(name, original);
    return (...values) => (this.#memory ? replacement(...values) : original?.(...values));
  }

  #replacement(name: string, original: HostFunction): HostFunction {
    if (Object.hasOwn(fixedAnswers, name)) return () => fixedAnswers[name];
    switch (name) {
      case 'fd_read':
        return this.#transfer(original, (descriptor, bytes) => this.channel.read(descriptor, bytes));
      case 'fd_write':
        return this.#transfer(original, (descriptor, bytes) => {
          this.channel.write(descriptor, bytes);
          return bytes.length;
        });
      case 'random_get':
        return (address, length) => {
          randomFillSync(this.#bytes(address, length));
          return 0;
        };
      case 'emscripten_resize_heap':
        return (size) => (size >>> 0 > sandboxLimits.memoryBytes ? 0 : original(size));
      default:
        if (endsProcess.test(name)) return () => crash('the code ended its own process. Return a value from run');
        return () => crash(`the code asked for something that the sandbox does not offer (${name})`);
    }
  }

  /** WASI's read or write over a list of buffers, with the channel's descriptors taken out. */
  #transfer(original: HostFunction, move: (descriptor: number, bytes: Uint8Array) => number): HostFunction {
    return (descriptor, list, count, totalAddress) => {
      if (!Channel.owns(descriptor)) return original(descriptor, list, count, totalAddress);
      let total = 0;
      for (let index = 0; index < count; index++) {
        const entry = this.#bytes(list + index * 8, 8);
        total += move(descriptor, this.#bytes(entry.readUInt32LE(0), entry.readUInt32LE(4)));
      }
      this.#bytes(totalAddress, 4).writeUInt32LE(total);
      return 0;
    };
  }

  #bytes(address: number, length: number): Buffer {
    return Buffer.from(this.#memory?.buffer ?? new ArrayBuffer(0), address >>> 0, length >>> 0);
  }
}
