/** The chance that Student's t with `df` (a whole number) degrees of freedom lies further from 0 than `t`. */
export function twoSidedP(t: number, df: number): number {
  return tail(t, df, beta(df));
}

/** The `t` such that Student's t lies between `-t` and `t` with the chance `confidence`. */
export function criticalValue(confidence: number, df: number): number {
  const scale = beta(df);
  let [low, high] = [0, 1];
  while (tail(high, df, scale) > 1 - confidence) [low, high] = [high, high * 2];
  for (let halvings = 0; halvings < 60; halvings++) {
    const middle = (low + high) / 2;
    if (tail(middle, df, scale) > 1 - confidence) low = middle;
    else high = middle;
  }
  return high;
}

/** B(df / 2, 1 / 2), from B(1/2, 1/2) = pi, B(1, 1/2) = 2 and B(a + 1, b) = B(a, b) a / (a + b). */
function beta(df: number): number {
  let value = df % 2 === 1 ? Math.PI : 2;
  for (let n = 2 - (df % 2); n < df; n += 2) value *= n / (n + 1);
  return value;
}

/** The regularized incomplete beta function I_x(df / 2, 1 / 2) at x = df / (df + t^2). */
function tail(t: number, df: number, scale: number): number {
  if (t * t === Number.POSITIVE_INFINITY) return 0;
  const [a, b] = [df / 2, 0.5];
  const [x, rest] = [df / (df + t * t), (t * t) / (df + t * t)];
  const front = (x ** a * rest ** b) / scale;
  // The fraction converges quickly on one side of this point, and symmetry gives the other.
  return x < (a + 1) / (a + b + 2) ? (front * fraction(x, a, b)) / a : 1 - (front * fraction(rest, b, a)) / b;
}

/** The continued fraction of the incomplete beta function, by Lentz's method. */
function fraction(x: number, a: number, b: number): number {
  let c = 1;
  let d = 1 / (1 - ((a + b) * x) / (a + 1));
  let value = d;
  for (let m = 1; m < 10_000; m++) {
    const even = (m * (b - m) * x) / ((a + 2 * m - 1) * (a + 2 * m));
    const odd = (-(a + m) * (a + b + m) * x) / ((a + 2 * m) * (a + 2 * m + 1));
    for (const term of [even, odd]) {
      d = 1 / (1 + term * d);
      c = 1 + term / c;
      value *= c * d;
    }
    if (Math.abs(c * d - 1) < 1e-15) break;
  }
  return value;
}
