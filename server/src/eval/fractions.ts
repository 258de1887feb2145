// Exact fractions, rounded as binary floating point does it. They tell when Terraform's arithmetic loses digits.

/** The denominator is positive. */
export type Fraction = readonly [numerator: bigint, denominator: bigint];

export function fractionOf(digits: string): Fraction {
  const [whole = "", decimals = ""] = digits.split(".");
  return [BigInt(whole + decimals), 10n ** BigInt(decimals.length)];
}

export function isSameFraction([a, b]: Fraction, [c, d]: Fraction): boolean {
  return a * d === c * b;
}

/** For `+`, `-`, `*` and `/`. */
export function operate(operator: string, [a, b]: Fraction, [c, d]: Fraction): Fraction {
  if (operator === "*") return [a * c, b * d];
  if (operator === "/") return c < 0n ? [-a * d, b * -c] : [a * d, b * c];
  return [operator === "+" ? a * d + c * b : a * d - c * b, b * d];
}

/** To the nearest number with so many significant bits, and from halfway to an even one. */
export function roundToBits([numerator, denominator]: Fraction, bits: number): Fraction {
  if (numerator === 0n) return [0n, 1n];
  const sign = numerator < 0n ? -1n : 1n;
  const scaled = (shift: number): Fraction => timesPowerOfTwo([sign * numerator, denominator], shift);
  const estimate = bits - bitLength(sign * numerator) + bitLength(denominator);
  const [top, bottom] = scaled(estimate);
  const shift = bitLength(top / bottom) > bits ? estimate - 1 : estimate;
  return timesPowerOfTwo([sign * nearestInteger(scaled(shift)), 1n], -shift);
}

function nearestInteger([numerator, denominator]: Fraction): bigint {
  const [quotient, twiceRest] = [numerator / denominator, 2n * (numerator % denominator)];
  return twiceRest > denominator || (twiceRest === denominator && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

function timesPowerOfTwo([numerator, denominator]: Fraction, power: number): Fraction {
  return power < 0 ? [numerator, denominator << BigInt(-power)] : [numerator << BigInt(power), denominator];
}

function bitLength(number: bigint): number {
  return number.toString(2).length;
}
