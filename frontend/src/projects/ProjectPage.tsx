import { type ComponentType, Suspense } from "react";
import { Link } from "wouter";
import type { Api } from "../api/client";
import { words } from "../language/words";
import { Loaded, Problem, Waiting } from "../shell/feedback";
import { lazy } from "../shell/lazy";
import { Page } from "../shell/Page";
import { Home } from "./Home";
import { useProject, useWaiting } from "./queries";
import type { SectionProps } from "./section";

const t = words({
  sections: ["Sections", "栏目"],
  home: ["Overview", "概览"],
  photos: ["Photos", "照片"],
  people: ["People", "成员"],
  chunks: ["Chunks", "批次"],
  quality: ["Quality", "质量"],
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
  home: Home,
  photos: lazy(() => import("../gallery/Photos")),
  people: lazy(() => import("./People")),
  chunks: lazy(() => import("../review/Chunks")),
  quality: lazy(() => import("../quality/Quality")),
  characters: lazy(() => import("../glyphs/Characters")),
  costs: lazy(() => import("../costs/Costs")),
  pay: lazy(() => import("../costs/Pay")),
  models: lazy(() => import("../learning/Models")),
  plan: lazy(() => import("../planning/Planning")),
  export: lazy(() => import("../datasets/Exports")),
  settings: lazy(() => import("../settings/Settings")),
  audit: lazy(() => import("./Audit")),
} satisfies Record<string, ComponentType<SectionProps>>;
type Section = keyof typeof SECTIONS;

const OPEN_TO: Record<Api["RoleEnum"], Section[]> = {
  annotator: ["home"],
  reviewer: ["home", "chunks"],
  admin: Object.keys(SECTIONS) as Section[],
};

interface Props {
  user: Api["User"];
  projectId: number;
  section: string | undefined;
}

/** On a phone the tabs scroll. `scrollIntoView` would also move the place that Tab starts from. */
function centre(tab: HTMLAnchorElement | null) {
  const row = tab?.parentElement;
  if (tab && row) row.scrollLeft = tab.offsetLeft - row.offsetLeft - (row.clientWidth - tab.clientWidth) / 2;
}

export function ProjectPage({ user, projectId, section = "home" }: Props) {
  const project = useProject(projectId);
  // Asked for beside the project, not after it.
  useWaiting(projectId, section === "home");
  const open = project.data ? OPEN_TO[project.data.role] : [];
  const shown = open.find((name) => name === section);
  const Content = shown && SECTIONS[shown];
  const tabs = open.length > 1 && (
    <nav className="section-tabs" aria-label={t("sections")}>
      {open.map((name) => (
        <Link
          key={name}
          href={`/projects/${projectId}${name === "home" ? "" : `/${name}`}`}
          aria-current={name === shown ? "page" : undefined}
          ref={name === shown ? centre : undefined}
        >
          {t(name)}
        </Link>
      ))}
    </nav>
  );
  return (
    <Page title={t(shown ?? "home")} place={project.data?.name} tabs={tabs}>
      <Suspense fallback={<Waiting />}>
        <Loaded of={project}>
          {(loaded) => (Content ? <Content project={loaded} user={user} /> : <Problem error={t("closed")} />)}
        </Loaded>
      </Suspense>
    </Page>
  );
}
