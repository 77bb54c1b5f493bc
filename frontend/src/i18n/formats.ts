import { language } from "./i18n";

export function formatCount(value: number): string {
  return value.toLocaleString(language());
}

export function formatDecimal(value: number, digits = 1): string {
  return value.toLocaleString(language(), { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** Format an amount of money. A string is passed on as it is, to avoid floating-point rounding. */
export function formatMoney(amount: string | number, currency = "CNY", maximumFractionDigits = 2): string {
  const options = { style: "currency", currency, minimumFractionDigits: 2, maximumFractionDigits } as const;
  return new Intl.NumberFormat(language(), options).format(amount as `${number}`);
}

export function formatPercent(share: number, digits = 1): string {
  return `${formatDecimal(100 * share, digits)}%`;
}

/** Format a date without a time, as the same day in every time zone. */
export function formatDate(
  date: string | number,
  options: Intl.DateTimeFormatOptions = { dateStyle: "medium" },
): string {
  return new Date(date).toLocaleDateString(language(), { ...options, timeZone: "UTC" });
}

/** Return today's date in a time zone, as YYYY-MM-DD. */
export function today(timeZone?: string): string {
  return new Date().toLocaleDateString("sv", { timeZone });
}

export function formatDuration(seconds: number): string {
  const whole = Math.round(seconds);
  const twoDigits = (part: number) => String(part).padStart(2, "0");
  return `${formatCount(Math.floor(whole / 3600))}:${twoDigits(Math.floor(whole / 60) % 60)}:${twoDigits(whole % 60)}`;
}

export function formatDateTime(iso: string, timeZone?: string): string {
  return new Date(iso).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short", timeZone });
}
