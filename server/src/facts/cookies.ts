/** Cookies that pick a server or count visits, and log nobody in. */
export const HARMLESS_COOKIE =
  /^(?:AWS[AE]LB\w*|ARRAffinity\w*|GCLB|BIGipServer.*|__cf\w+|_cfuvid|_g(?:a|id|at)\w*|_octo|fpc|x-ms-.*|route|lang|locale)$/i;

/** What `Set-Cookie` says about the cookie before it. */
export const COOKIE_ATTRIBUTE = /^\$?(?:path|domain|expires|max-age|samesite|priority|version|comment)$/i;
