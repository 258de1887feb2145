// Folders whose code is there to be read or tested, by the conventions of the tools and the people that fill them.
import type { SampleKind } from "../rules/rule";

const TEST_DATA = /(?:^|\/)(?:test[-_]?data|(?:test[-_]?)?fixtures?)\//;
/** tfplugindocs pastes these into a provider's manual. */
const MANUAL =
  /(?:^|\/)examples\/(?:provider|(?:(?:ephemeral-|list-)?resources|data-sources|functions|actions)\/[^/]+)\/[^/]+$/;
/** A provider may keep the snippets of its manual beside that manual's templates instead. */
const BESIDE_MANUAL = /(?:^|\/)(?:templates|docs)\/(?:[^/]+\/)?(?:resources|data-?sources)\//;
/** It is there to be copied and filled in. */
const BLANK_VARIABLES = /(?:^|[/._-])(?:template|example|sample)(?:\.auto)?\.tfvars$/;
const EXAMPLE = /(?:(?:^|[/_.-])(?:[Ee]xample|[Ss]ample)|[a-z]Example)s?\//;

/** `path` starts below the opened folder, so that it doesn't matter where a repository is checked out. */
export function sampleKindOf(path: string): SampleKind | undefined {
  if (MANUAL.test(path) || BESIDE_MANUAL.test(path)) return "manual";
  if (TEST_DATA.test(path) || BLANK_VARIABLES.test(path)) return "test-data";
  return EXAMPLE.test(path) ? "example" : undefined;
}
