import { parseHcl } from "../../server/src/syntax/parse";
import { TOKENS, checkTree } from "../syntax/invariants";
import { fuzz } from "./driver";

const native = ["", "a {\n", "a = ", "a = [", "a = {", "a = (", 'a = "', 'a = "${', "a = <<-A\n"];
const json = ["", '{"locals": {"a": ', '{"locals": {"a": "', '{"resource": {"a": {"b": {"provider": "'];

fuzz({
  samples: /\.(tf|tofu|tfvars)(\.json)?$/,
  tokens: TOKENS,
  openings: [...native.map((text) => ["a.tf", text] as const), ...json.map((text) => ["a.tf.json", text] as const)],
  read: parseHcl,
  check: (path, text) => checkTree(parseHcl(path, text)),
});
