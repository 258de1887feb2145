// Whether the words after a credential's name go on with the sentence, or are the credential.

/** The rest of a message: up to the fields that a logger appends, or the end of its line or of the string that it is in. */
export const REST = /[^\r\n]{1,400}?(?=:? @?[A-Za-z_][\w.-]{0,80}=(?!=)|\\+[rn]|\\*"(?:[\s,)\]}]|$)|[\r\n]|$)/y;

/** No sentence gets far without one of these, and few passwords hold one as a word. */
const FUNCTION_WORD =
  /(?:^|\s)(?:an?|the|is|are|was|were|be|been|has|have|do(?:es)?|must|should|may|will|can(?:not)?|could|not?|\w+n't|to|of|for|from|in|on|at|by|with|as|and|or|if|that|this|it|too|see|use)(?=[\s,.:]|$)/i;
/** What is said of a credential: how it is, what was done to it, or what belongs to it. */
const REMARK =
  /^(?:[a-z]+(?:ed|ing|ion|ly|[ai]ble|ful)|(?:in)?(?:valid|correct)|wrong|bad|weak|empty|blank|unknown|(?:un|re)?set|sensitive|secret|found|given|ok|yes|done|success|error|failure|timeout|mismatch|exists|auth|login|policy|length|hash|file|field|prompt|value|string|number|bool|list|object|present|grant|version|name|id|eof)[.,:;!]*$/i;
/** After a complaint, a colon brings the cause. */
const COMPLAINT = /error|\berr\b|fail|invalid|unable|cannot|can't|could ?n|incorrect|missing|wrong|denied|enter\b/i;

export function readsAsProse(words: string): boolean {
  const [first = ""] = words.split(" ", 1);
  return FUNCTION_WORD.test(words) || REMARK.test(first) || /: |^\(/.test(words);
}

export function isComplaint(words: string): boolean {
  return COMPLAINT.test(words);
}

/** "Creating the token:" goes on with the name of the thing, and "Using the token:" with the thing itself. */
export function tellsOfWork(words: string): boolean {
  return /\b(?:creat|read|updat|delet|revok|import|refresh)ing\b/i.test(words);
}
