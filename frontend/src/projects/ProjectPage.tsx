import { type ComponentType, Suspense } from "react";
import { Link } from "wouter";
import type { Api } from "../api/client";
import { defineMessages } from "../i18n/i18n";
import { lazy } from "../shell/lazy";
import { ErrorAlert, QueryResult, Spinner } from "../shell/loading";
import { Page } from "../shell/Page";
import { Overview } from "./Overview";
import { usePendingWork, useProject } from "./queries";
import type { SectionProps } from "./section";

const t = defineMessages({
  sections: ["Sections", "栏目"],
  home: ["Overview", "概览"],
  photos: ["Photos", "照片"],
  lines: ["Lines", "文本行"],
  people: ["People", "成员"],
  chunks: ["Chunks", "批次"],
  quality: ["Quality", "质量"],
  names: ["Names", "名称"],
  characters: ["Characters", "字形"],
  costs: ["Hours and cost", "工时与成本"],
  pay: ["Pay", "报酬"],
  audit: ["Audit log", "操作日志"],
  models: ["Models", "模型"],
  plan: ["Plan", "规划"],
  export: ["Export", "导出"],
  settings: ["Settings", "设置"],
  closed: ["There is no such page for your role in this project.", "你在本项目中的角色无法访问此页面。"],
});

const SECTIONS = {
  home: Overview,
  photos: lazy(() => import("../gallery/Photos")),
  lines: lazy(() => import("../lines/Lines")),
  people: lazy(() => import("./People")),
  chunks: lazy(() => import("../review/Chunks")),
  quality: lazy(() => import("../quality/Quality")),
  names: lazy(() => import("../names/Names")),
  characters: lazy(() => import("../glyphs/Characters")),
  costs: lazy(() => import("../costs/Costs")),
  pay: lazy(() => import("../costs/Pay")),
  models: lazy(() => import("../learning/Models")),
  plan: lazy(() => import("../planning/Planning")),
  export: lazy(() => import("../datasets/Exports")),
  settings: lazy(() => import("../settings/Settings")),
  audit: lazy(() => import("./AuditLog")),
} satisfies Record<string, ComponentType<SectionProps>>;
type Section = keyof typeof SECTIONS;

const SECTIONS_BY_ROLE: Record<Api["RoleEnum"], Section[]> = {
  annotator: ["home"],
  reviewer: ["home", "lines", "chunks"],
  admin: Object.keys(SECTIONS) as Section[],
};

interface Props {
  user: Api["User"];
  projectId: number;
  section: string | undefined;
}

/** Scroll a phone's tab row to the current tab. `scrollIntoView` would also move where the Tab key starts. */
function scrollTabToCentre(tab: HTMLAnchorElement | null) {
  const row = tab?.parentElement;
  if (tab && row) row.scrollLeft = tab.offsetLeft - row.offsetLeft - (row.clientWidth - tab.clientWidth) / 2;
}

export function ProjectPage({ user, projectId, section = "home" }: Props) {
  const project = useProject(projectId);
  // Fetch this in parallel with the project, not after it.
  usePendingWork(projectId, section === "home");
  const allowed = project.data ? SECTIONS_BY_ROLE[project.data.role] : [];
  const shown = allowed.find((name) => name === section);
  const Content = shown && SECTIONS[shown];
  const tabs = allowed.length > 1 && (
    <nav className="section-tabs" aria-label={t("sections")}>
      {allowed.map((name) => (
        <Link
          key={name}
          href={`/projects/${projectId}${name === "home" ? "" : `/${name}`}`}
          aria-current={name === shown ? "page" : undefined}
          ref={name === shown ? scrollTabToCentre : undefined}
        >
          {t(name)}
        </Link>
      ))}
    </nav>
  );
  return (
    <Page
      title={t(shown ?? "home")}
      breadcrumb={project.data?.name}
      tabs={tabs}
      width={shown === "photos" || shown === "lines" ? "100%" : undefined}
    >
      <Suspense fallback={<Spinner />}>
        <QueryResult of={project}>
          {(loaded) =>
            Content ? <Content project={loaded} user={user} /> : <ErrorAlert error={t("closed")} />
          }
        </QueryResult>
      </Suspense>
    </Page>
  );
}
