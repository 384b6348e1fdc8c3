/** The chance that at least one of `k` attempts succeeds, estimated without bias from `n` attempts with `c` successes. */
export function passAtK(n: number, c: number, k: number): number {
  checkCounts(n, c, k);
  return 1 - chanceAllAmong(n, n - c, k);
}

/** pass^k: the chance that all of `k` attempts succeed, estimated without bias from `n` attempts with `c` successes. */
export function passHatK(n: number, c: number, k: number): number {
  checkCounts(n, c, k);
  return chanceAllAmong(n, c, k);
}

/** C(among, k) / C(n, k), as a product, since either binomial can overflow. */
function chanceAllAmong(n: number, among: number, k: number): number {
  if (among < k) return 0;
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= (among - drawn) / (n - drawn);
  return chance;
}

function checkCounts(n: number, c: number, k: number): void {
  if (Number.isInteger(n) && Number.isInteger(c) && Number.isInteger(k) && c >= 0 && c <= n && k >= 1 && k <= n) return;
  throw new RangeError(`Expected whole numbers with 0 <= c <= n and 1 <= k <= n, but got n=${n}, c=${c}, k=${k}.`);
}
