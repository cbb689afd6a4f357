/** A command that was pasted on another screen, on its way here. It may hold secrets, so it travels in memory only. */
export const handedCommand = { text: '' };
