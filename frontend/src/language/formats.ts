import { language } from "./words";

export function count(value: number): string {
  return value.toLocaleString(language());
}

export function decimal(value: number, digits = 1): string {
  return value.toLocaleString(language(), { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** The amount stays a string, so no binary fraction touches it. */
export function money(amount: string | number, currency = "CNY", maximumFractionDigits = 2): string {
  const options = { style: "currency", currency, minimumFractionDigits: 2, maximumFractionDigits } as const;
  return new Intl.NumberFormat(language(), options).format(amount as `${number}`);
}

export function percent(share: number, digits = 1): string {
  return `${decimal(100 * share, digits)}%`;
}

/** A date without a time, which is the same day wherever it is read. */
export function day(
  date: string | number,
  options: Intl.DateTimeFormatOptions = { dateStyle: "medium" },
): string {
  return new Date(date).toLocaleDateString(language(), { ...options, timeZone: "UTC" });
}

/** Today in a time zone, as a date field takes it. */
export function today(timeZone?: string): string {
  return new Date().toLocaleDateString("sv", { timeZone });
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  const two = (part: number) => String(part).padStart(2, "0");
  return `${count(Math.floor(whole / 3600))}:${two(Math.floor(whole / 60) % 60)}:${two(whole % 60)}`;
}

export function moment(iso: string, timeZone?: string): string {
  return new Date(iso).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short", timeZone });
}
