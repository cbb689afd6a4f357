/** A failure whose message says all that the user needs, so it is shown without a stack. */
export class LaunchError extends Error {}

/**
 * Tells the user what is happening. Stdout belongs to the command that is being launched.
 * @param {string} message
 * @returns {void}
 */
export function say(message) {
  process.stderr.write(`bridle: ${message}\n`);
}
