/**
 * V8 sizes its heap by the machine's memory, which on a large machine doubles what a busy server holds. A run's garbage
 * is short-lived, so a second thread that helps to collect it costs more than it saves.
 */
const flags = ['--max-semi-space-size=32', '--heap-growing-percent=100', '--no-parallel-scavenge'];

/**
 * The flags that this process lacks for a command. It has none for one that does not serve, and leaves the heap to a
 * person who has sized it.
 * @param {string} name
 * @param {string[]} args
 * @returns {string[]}
 */
export function missingFlags(name, [command]) {
  const serves = name === 'start' || (name === 'bridle' && (command === 'serve' || command === 'worker'));
  const isSized = /max.semi.space.size/.test([...process.execArgv, process.env.NODE_OPTIONS].join(' '));
  return serves && !isSized ? flags : [];
}
