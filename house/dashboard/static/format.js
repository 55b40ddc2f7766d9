// Figures as text.

export function decimal(value, places = 0, signDisplay = "negative") {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return value.toLocaleString("en-US", { ...digits, signDisplay }).replace("-", "−");
}

export const signed = (value, places = 0) => decimal(value, places, "exceptZero");
export const percent = (share, places = 4) => `${decimal(100 * share, places)}%`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function duration(seconds) {
  const [unit, size] = [["hour", 3600], ["minute", 60], ["second", 1]].find(([, length]) => seconds >= 1.5 * length) ?? ["second", seconds];
  return Math.round(seconds / size).toLocaleString("en-US", { style: "unit", unit, unitDisplay: "long" });
}

/** The API's "n/d", near enough to show. */
export function fraction(text) {
  const [top, bottom = 1] = String(text).split("/");
  return top / bottom;
}
