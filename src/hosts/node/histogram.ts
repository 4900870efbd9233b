// The native half of Node's histograms. As in HdrHistogram, values that agree to a number of
// significant figures share a bucket. Only the buckets in use are kept.
import { lacking, SafeMap } from '../library/index.ts';
import { native } from '../native.ts';

const largestInt64 = 2n ** 63n - 1n;
const bitsOf = (value: number): number => value.toString(2).length;

export class Histogram {
  /** From the lowest value of each bucket. */
  readonly #counts = new SafeMap<number, number>();
  readonly #unitBits: number;
  readonly #precisionBits: number;
  readonly #highest: number;
  #count = 0;
  #exceeds = 0;
  #lastDelta: bigint | undefined;

  constructor(lowest: number | bigint, highest: number | bigint, figures: number) {
    this.#unitBits = bitsOf(Number(lowest)) - 1;
    this.#precisionBits = Math.ceil(Math.log2(2 * 10 ** figures));
    this.#highest = Number(highest);
  }

  #width(value: number): number {
    return 2 ** Math.max(bitsOf(value) - this.#precisionBits, this.#unitBits);
  }

  #top(bucket: number): number {
    return bucket + this.#width(bucket) - 1;
  }

  #buckets(): [lowest: number, count: number][] {
    return [...this.#counts].sort(([a], [b]) => a - b);
  }

  /** The mean of the buckets' middles, each first taken from `centre` and raised to `power`. */
  #moment(power: number, centre: number): number {
    let sum = 0;
    for (const [bucket, count] of this.#buckets())
      sum += (bucket + Math.floor(this.#width(bucket) / 2) - centre) ** power * count;
    return sum / this.#count;
  }

  record(given: number | bigint, times = 1): void {
    const value = Number(given);
    if (value < 1 || given > largestInt64)
      throw Object.assign(new RangeError('value is out of range'), { code: 'ERR_OUT_OF_RANGE' });
    if (value > this.#highest) {
      this.#exceeds += times;
      return;
    }
    const bucket = value - (value % this.#width(value));
    this.#counts.set(bucket, (this.#counts.get(bucket) ?? 0) + times);
    this.#count += times;
  }

  recordDelta(): void {
    const now = native.readClock(true);
    if (this.#lastDelta !== undefined && now > this.#lastDelta) this.record(now - this.#lastDelta);
    this.#lastDelta = now;
  }

  add(other: Histogram): void {
    for (const [bucket, count] of other.#buckets()) this.record(Math.max(bucket, 1), count);
    this.#exceeds += other.#exceeds;
  }

  reset(): void {
    this.#counts.clear();
    this.#count = this.#exceeds = 0;
    this.#lastDelta = undefined;
  }

  count(): number {
    return this.#count;
  }
  exceeds(): number {
    return this.#exceeds;
  }
  min(): number {
    return this.#buckets()[0]?.[0] ?? Number(largestInt64);
  }
  max(): number {
    return this.percentile(100);
  }
  mean(): number {
    return this.#moment(1, 0);
  }
  stddev(): number {
    return Math.sqrt(this.#moment(2, this.mean()));
  }
  skewness(): number {
    return this.#count < 3 ? 0 : this.#moment(3, this.mean()) / this.stddev() ** 3 || 0;
  }
  kurtosis(): number {
    return this.#count < 4 ? 0 : this.#moment(4, this.mean()) / this.stddev() ** 4 - 3 || 0;
  }

  percentile(percent: number): number {
    let left = Math.max(Math.floor((percent / 100) * this.#count + 0.5), 1);
    for (const [bucket, count] of this.#buckets()) {
      left -= count;
      if (left <= 0) return this.#top(bucket);
    }
    return 0;
  }

  /** At 0, 50, 75, 87.5 and so on, until the last bucket is reached. */
  percentiles(into: Map<number, unknown>, convert: (value: number) => unknown = Number): void {
    let [percent, seen] = [0, 0];
    for (const [bucket, count] of this.#buckets()) {
      seen += count;
      while (percent <= (100 * seen) / this.#count) {
        into.set(percent, convert(bucket));
        percent += (100 - percent) / 2;
        if (seen === this.#count) break;
      }
    }
    into.set(100, convert(this.#buckets().at(-1)?.[0] ?? 0));
  }

  countBigInt(): bigint {
    return BigInt(this.#count);
  }
  exceedsBigInt(): bigint {
    return BigInt(this.#exceeds);
  }
  minBigInt(): bigint {
    return this.#count === 0 ? largestInt64 : BigInt(this.min());
  }
  maxBigInt(): bigint {
    return BigInt(this.max());
  }
  percentileBigInt(percent: number): bigint {
    return BigInt(this.percentile(percent));
  }
  percentilesBigInt(into: Map<number, unknown>): void {
    this.percentiles(into, BigInt);
  }
}

const statistics = `cdf countAt meanCI export ewmaMean ewmaStddev ewmaErrorRate ksTest welchTest
  mannWhitneyTest cohensD cliffsD linearBuckets logBuckets percentileCI percentilesAt qrde
  recordCorrected subtract`;
for (const name of statistics.split(/\s+/))
  Reflect.set(Histogram.prototype, name, lacking(`Histogram.prototype.${name}`));
