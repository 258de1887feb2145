import { encodeJson } from "../../value/json";
import { ERROR, makeString, marksIn, SENSITIVE, UNKNOWN } from "../evaluated";
import { toValue } from "../plain";
import { ANY } from "../types";
import type { Library } from "./definition";

export const ENCODINGS: Library = {
  jsonencode: {
    parameters: [ANY],
    takesNull: true,
    apply: ([value = ERROR]) => (marksIn(value) & SENSITIVE ? UNKNOWN : makeString(encodeJson(toValue(value)))),
  },
};
