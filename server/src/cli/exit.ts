export const EXIT = { clean: 0, failed: 1, badInput: 2 } as const;

/** Ends the command. The message is printed, so it holds nothing unmasked from a user's file. */
export class BadInput extends Error {}

export class BadUsage extends BadInput {}
