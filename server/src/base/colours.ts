/** What a terminal takes for a change of colour, or for a move of its cursor. */
export const COLOUR_CODE = new RegExp(`${String.fromCharCode(27)}\\[[\\d;]*[A-Za-z]`, "g");
