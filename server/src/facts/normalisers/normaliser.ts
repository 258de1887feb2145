import type { Path } from "../../base/path";
import type { Words } from "../../base/text";

/** Where two spellings meet. */
export interface Site {
  readonly path: Path;
  /** The code's spelling was applied, and came back changed: by the API, or by someone outside Terraform. */
  readonly isNormalised: boolean;
  /** A tag, an environment variable or another entry under a key of the user's, which an API keeps to the letter. */
  readonly isUserData: boolean;
}

/** One way in which an API spells a value anew. */
export interface Normaliser {
  /** Ends the sentence "They differ only in …". */
  readonly difference: Words;
  /** False where this difference may be a real one. */
  appliesTo(site: Site): boolean;
  isSame(remote: string, planned: string, site: Site): boolean;
}

/** For a normaliser that maps each spelling to one form, or to undefined when the text is of another kind. */
export function byForm(formOf: (text: string, site: Site) => string | undefined): Normaliser["isSame"] {
  return (remote, planned, site) => {
    const form = formOf(remote, site);
    return form !== undefined && form === formOf(planned, site);
  };
}
