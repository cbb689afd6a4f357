/** The sandbox's Python, by the names that a requirement's markers use. A test holds it to the interpreter. */
export const pythonPlatform = {
  python_version: '3.14',
  python_full_version: '3.14.2',
  implementation_name: 'cpython',
  implementation_version: '3.14.2',
  platform_python_implementation: 'CPython',
  os_name: 'posix',
  sys_platform: 'emscripten',
  platform_system: 'Emscripten',
  platform_machine: 'wasm32',
  platform_release: '5.0.3',
  platform_version: '#1',
} as const;
