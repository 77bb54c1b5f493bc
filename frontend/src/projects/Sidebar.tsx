import { Button } from "@mantine/core";
import { IconMenu2 } from "@tabler/icons-react";
import { useState } from "react";
import { Link } from "wouter";
import { defineMessages } from "../i18n/i18n";

export const sectionName = defineMessages({
  home: ["Overview", "概览"],
  inbox: ["Inbox", "收件箱"],
  guidelines: ["Guidelines", "标注规范"],
  tasks: ["Tasks", "任务"],
  plan: ["Plan", "规划"],
  models: ["Models", "模型"],
  photos: ["Photos", "照片"],
  lines: ["Lines", "文本行"],
  fields: ["Fields", "字段"],
  names: ["Names", "名称"],
  characters: ["Characters", "字形"],
  export: ["Export", "导出"],
  people: ["People", "成员"],
  chunks: ["Chunks", "批次"],
  quality: ["Quality", "质量"],
  costs: ["Hours and cost", "工时与成本"],
  pay: ["Pay", "报酬"],
  settings: ["Settings", "设置"],
  audit: ["Audit log", "操作日志"],
});

const t = defineMessages({
  sections: ["Sections", "栏目"],
  campaign: ["Campaign", "总览"],
  data: ["Data", "数据"],
  work: ["Work", "人员与工作"],
  project: ["Project", "项目"],
});

const GROUPS = [
  ["campaign", ["home", "inbox", "plan", "models"]],
  ["data", ["photos", "lines", "fields", "names", "characters", "export"]],
  ["work", ["people", "guidelines", "tasks", "chunks", "quality", "costs", "pay"]],
  ["project", ["settings", "audit"]],
] as const;

export type Section = (typeof GROUPS)[number][1][number];

interface Props {
  projectId: number;
  allowed: Section[];
  current: Section | undefined;
}

export function Sidebar({ projectId, allowed, current }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <nav className="sidebar" aria-label={t("sections")}>
      <Button
        variant="subtle"
        px="xs"
        leftSection={<IconMenu2 size={18} />}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {t("sections")}
        {current && ` · ${sectionName(current)}`}
      </Button>
      <div>
        {GROUPS.map(([group, sections]) => {
          const own = sections.filter((name) => allowed.includes(name));
          return (
            own.length > 0 && (
              <div key={group}>
                <small id={`sections-${group}`}>{t(group)}</small>
                <ul aria-labelledby={`sections-${group}`}>
                  {own.map((name) => (
                    <li key={name}>
                      <Link
                        href={`/projects/${projectId}${name === "home" ? "" : `/${name}`}`}
                        aria-current={name === current ? "page" : undefined}
                        onClick={() => setOpen(false)}
                      >
                        {sectionName(name)}
                      </Link>
                    </li>
                  ))}
                </ul>
              </div>
            )
          );
        })}
      </div>
    </nav>
  );
}
