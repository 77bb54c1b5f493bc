import type { Api } from "../api/client";
import { formatDecimal } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { versionName } from "../i18n/terms";

const t = defineMessages({
  better: ["{{name}} is clearly better than {{rival}}.", "{{name}} 明显优于{{rival}}。"],
  worse: ["{{name}} is clearly worse than {{rival}}.", "{{name}} 明显不如{{rival}}。"],
  mixed: [
    "{{name}} is clearly better than {{rival}} by one score, but clearly worse by another.",
    "{{name}} 在一项指标上明显优于{{rival}}，但在另一项上明显更差。",
  ],
  unclear: [
    "{{name}} differs from {{rival}} by no more than luck would give.",
    "{{name}} 与{{rival}}相比，差异未超出偶然波动的范围。",
  ],
  too_few: [
    "There are too few val photos to tell a lead from luck. That takes 6 with the same kind of label, made without a model's suggestions.",
    "验证照片太少，无法判断领先是否出于偶然。至少需要 6 张标注类型相同、且标注时未使用模型建议的照片。",
  ],
  no_rival: [
    "The pretrained model could not be downloaded for comparison.",
    "无法获取预训练模型，因此未作比较。",
  ],
  pretrained: ["the pretrained model", "预训练模型"],
  version: ["version {{number}}", "版本 {{number}}"],
  full: [
    "End-to-end F: {{candidate}} against {{rival}}, on {{count}} fully labelled photos.",
    "端到端 F 值：{{candidate}} 比 {{rival}}（完整标注照片 {{count}} 张）。",
  ],
  full_one: [
    "End-to-end F: {{candidate}} against {{rival}}, on one fully labelled photo.",
    "端到端 F 值：{{candidate}} 比 {{rival}}（完整标注照片 1 张）。",
  ],
  weak: [
    "Keywords read: {{candidate}} against {{rival}}, on {{count}} held-out photos.",
    "关键词识别率：{{candidate}} 比 {{rival}}（留出照片 {{count}} 张）。",
  ],
  weak_one: [
    "Keywords read: {{candidate}} against {{rival}}, on one held-out photo.",
    "关键词识别率：{{candidate}} 比 {{rival}}（留出照片 1 张）。",
  ],
  work: [
    "Work saved by pre-fill, estimated: {{candidate}}% against {{rival}}%.",
    "预填节省的工作量（估算）：{{candidate}}% 比 {{rival}}%。",
  ],
  lead: [
    "Photos won {{won}}, lost {{lost}}; the lead's 95% interval is {{low}} to {{high}}.",
    "胜 {{won}} 张，负 {{lost}} 张；差值的 95% 区间为 {{low}} 至 {{high}}。",
  ],
});

export const LEADS = ["full", "work", "weak"] as const;

/** What a comparison of two versions found. Runs of earlier releases have no verdict. */
export interface Judged {
  version: number;
  rival: number;
  verdict?: Api["ModelVerdict"] | "";
  comparison?: Api["Comparison"] | null;
}

export function formatSigned(points: number): string {
  return `${points > 0 ? "+" : points < 0 ? "−" : ""}${formatDecimal(Math.abs(points))}`;
}

/** Return a version's name as it stands in the middle of a sentence. */
export function nameInSentence(number: number): string {
  return t(number ? "version" : "pretrained", { number });
}

export function verdictText({ version, rival, verdict }: Judged): string {
  return verdict ? t(verdict, { name: versionName(version), rival: nameInSentence(rival) }) : "";
}

/** Return a text for each score that the two versions were compared on. */
export function leadTexts({ comparison, verdict }: Judged): string[] {
  return LEADS.flatMap((kind) => {
    const lead = comparison?.[kind];
    if (!lead) return [];
    const scores = { candidate: formatDecimal(lead.candidate), rival: formatDecimal(lead.rival) };
    const interval = t("lead", { ...lead, low: formatSigned(lead.low), high: formatSigned(lead.high) });
    return `${t(kind, { ...scores, count: lead.photos })}${verdict === "too_few" ? "" : ` ${interval}`}`;
  });
}
