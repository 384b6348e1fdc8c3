type Maybe = number | null | undefined;

const ABSENT = "-";

/** Makes a formatter that shows a dash for a figure that is absent. */
const shown = (write: (value: number) => string) => (value: Maybe) => (value == null ? ABSENT : write(value));

// Not `toLocaleString`, which takes tens of microseconds a call.
const grouped = (digits: string) => digits.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));

const count = shown((value) => grouped(value.toFixed(0)));

const number = shown((value) => {
  const size = Math.abs(value);
  if (size !== 0 && (size < 0.001 || size >= 1e15)) return value.toExponential(1);
  return grouped(value.toFixed(size < 100 ? 3 : size < 10_000 ? 1 : 0));
});

const short = shown((value) => {
  const size = Math.abs(value);
  if (size >= 1e15) return value.toExponential(1);
  return size >= 100 ? count(value) : String(Number(value.toPrecision(3)));
});

/** Figures as the command and the web page show them to a person. The wording may change in any release. */
export const format = {
  /** `12,345` */
  count,
  /** `0.542`: for a reward or a metric. */
  number,
  /** `+0.250` */
  signed: shown((value) => `${value > 0 ? "+" : ""}${number(value)}`),
  /** `1.79`, `86.1` or `12,345`: three digits, or all those before the point. */
  short,
  /** `12.5%`. A share that is neither none nor all is never rounded to either. */
  share: shown((value) => {
    const percent = Number((value * 100).toFixed(1));
    return percent === 0 && value > 0 ? "<0.1%" : percent === 100 && value < 1 ? ">99.9%" : `${percent}%`;
  }),
  /** `$12.34` or `$0.00342` */
  cost: shown((value) => `$${Math.abs(value) >= 1 ? grouped(value.toFixed(2)) : short(value)}`),
  /** `0.259s`, `4m 05s` or `2h 03m` */
  seconds: shown((value) => {
    if (value < 59.95) return `${short(Number(value.toFixed(3)))}s`;
    const whole = Math.round(value);
    const [parts, large, small] = whole < 3600 ? [whole, "m", "s"] : [Math.round(value / 60), "h", "m"];
    return `${count(Math.floor(parts / 60))}${large} ${String(parts % 60).padStart(2, "0")}${small}`;
  }),
  /** `1 task` or `1,200 tasks` */
  plural: (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`,
  /** `0.5`, or `0.5 to 0.6` */
  bar: ({ from, to }: { readonly from: number; readonly to: number }) => {
    const edge = (value: number) => grouped(String(from === to ? Number(value.toPrecision(6)) : value));
    return from === to ? edge(from) : `${edge(from)} to ${edge(to)}`;
  },
};
