import {
  IconAlertTriangle,
  IconBan,
  IconCheck,
  IconCircleDashed,
  IconEyeQuestion,
  IconKey,
  IconPencil,
  IconX,
} from "@tabler/icons-react";
import type { PropsWithChildren } from "react";
import { defineMessages } from "../i18n/i18n";
import type { Appearance } from "../photo/shapes";

const t = defineMessages({
  suggested: ["Suggested by the model", "模型建议"],
  doubtful: ["Suggested by the model, but doubtful", "模型建议，存疑"],
  suggestedIllegible: ["Suggested by the model as illegible", "模型建议标为无法辨认"],
  matched: ["Matched to the keyword", "关键词匹配"],
  confirmed: ["Confirmed", "已确认"],
  edited: ["Edited", "已编辑"],
  illegible: ["Illegible", "无法辨认"],
  rejected: ["Rejected", "已拒绝"],
  wrong: ["Has an error", "有错误"],
});

const ICONS = {
  suggested: IconCircleDashed,
  doubtful: IconAlertTriangle,
  suggestedIllegible: IconEyeQuestion,
  matched: IconKey,
  confirmed: IconCheck,
  edited: IconPencil,
  illegible: IconEyeQuestion,
  rejected: IconBan,
  wrong: IconX,
};

export function LineStatus({
  appearance,
  number,
  children,
}: PropsWithChildren<{ appearance: Appearance; number: number }>) {
  const Icon = ICONS[appearance];
  return (
    <div className="line-state">
      <Icon size={18} role="img" title={t(appearance)} aria-label={t(appearance)} />
      {number}
      {children}
    </div>
  );
}
