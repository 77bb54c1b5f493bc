import { language } from "./words";

export function count(value: number): string {
  return value.toLocaleString(language());
}

export function decimal(value: number, digits = 1): string {
  return value.toLocaleString(language(), { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** The amount stays a string, so no binary fraction touches it. */
export function money(amount: string, currency: string): string {
  const format = new Intl.NumberFormat(language(), { style: "currency", currency, minimumFractionDigits: 2 });
  return format.format(amount as `${number}`);
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  const two = (part: number) => String(part).padStart(2, "0");
  return `${count(Math.floor(whole / 3600))}:${two(Math.floor(whole / 60) % 60)}:${two(whole % 60)}`;
}

export function moment(iso: string): string {
  return new Date(iso).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
}
