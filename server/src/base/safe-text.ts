declare const cleared: unique symbol;

/** A string that may leave the engine. Only `report/output-mask.ts` makes one, which the linter enforces. */
export type SafeText = string & { readonly [cleared]: true };

export type SafeMessage = readonly { readonly kind: "prose" | "code"; readonly text: SafeText }[];

/** The same type if it is plain data whose strings are all `SafeText` or fixed words. Otherwise nothing can satisfy it. */
export type Cleared<Data> = Data extends SafeText
  ? Data
  : Data extends string
    ? string extends Data
      ? never
      : Data
    : Data extends (...parameters: never[]) => unknown
      ? never
      : { readonly [Key in keyof Data]: Cleared<Data[Key]> };
