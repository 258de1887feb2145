import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));

/** Loads a grammar into the tokenizer that VS Code itself uses. */
export async function loadGrammar(name: string) {
  const path = `syntaxes/${name}.tmLanguage.json`;
  const raw = textmate.parseRawGrammar(readFileSync(path, "utf8"), path);
  const grammar = await new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => raw,
  }).loadGrammar(raw.scopeName);
  if (!grammar) throw new Error(`${path} didn't load`);

  const tokenize = (text: string) => {
    let state = textmate.INITIAL;
    const tokens = text.split("\n").flatMap((line) => {
      const result = grammar.tokenizeLine(line, state);
      state = result.ruleStack;
      return result.tokens.map(({ startIndex, endIndex, scopes }) => ({
        text: line.slice(startIndex, endIndex).trim(),
        scopes: scopes.slice(1).map((scope) => scope.replace(/\.[^.]+$/, "")),
      }));
    });
    return { tokens, isClosed: state.depth === 1 };
  };
  /** The scopes of the last token that is `word`, outermost first. */
  const scopesOf = (text: string, word: string) =>
    tokenize(text)
      .tokens.findLast((token) => token.text === word)
      ?.scopes.join(" ");
  return { tokenize, scopesOf };
}

export const read = (path: string) => readFileSync(path, "utf8");
