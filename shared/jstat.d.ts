/** The part of jstat that we use. The package has no types. */
declare module 'jstat' {
  const jStat: {
    normal: { inv(share: number, mean: number, deviation: number): number };
    studentt: { inv(share: number, freedom: number): number };
    beta: { inv(share: number, a: number, b: number): number };
    tukey: {
      cdf(range: number, means: number, freedom: number): number;
      inv(share: number, means: number, freedom: number): number;
    };
    erfc(x: number): number;
    ibeta(x: number, a: number, b: number): number;
  };
  export default jStat;
}
