import { Alert } from "@mantine/core";
import { type ComponentType, Suspense } from "react";
import { Redirect } from "wouter";
import type { Api } from "../api/client";
import { defineMessages } from "../i18n/i18n";
import { lazy } from "../shell/lazy";
import { ErrorAlert, QueryResult, Spinner } from "../shell/loading";
import { Page } from "../shell/Page";
import { Overview } from "./Overview";
import { usePendingWork, useProject } from "./queries";
import { type Section, Sidebar, sectionName } from "./Sidebar";
import type { SectionProps } from "./section";

const t = defineMessages({
  closed: ["There is no such page for your role in this project.", "你在本项目中的角色无法访问此页面。"],
  archived: [
    "This project is archived. It can be read and exported, and only admins see it. Settings can bring it back.",
    "本项目已归档：只能查看和导出，且仅管理员可见。可在设置中恢复。",
  ],
});

const SECTIONS = {
  home: Overview,
  photos: lazy(() => import("../gallery/Photos")),
  tasks: lazy(() => import("./Tasks")),
  lines: lazy(() => import("../lines/Lines")),
  fields: lazy(() => import("../fields/FieldSettings")),
  inbox: lazy(() => import("../guidance/Inbox")),
  guidelines: lazy(() => import("../guidance/GuidelinesPage")),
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
} satisfies Record<Section, ComponentType<SectionProps>>;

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

export function ProjectPage({ user, projectId, section = "home" }: Props) {
  const project = useProject(projectId);
  // Fetch this in parallel with the project, not after it.
  usePendingWork(projectId, section === "home");
  const allowed = project.data ? SECTIONS_BY_ROLE[project.data.role] : [];
  const shown = allowed.find((name) => name === section);
  const Content = shown && SECTIONS[shown];
  const sidebar = allowed.length > 1 && <Sidebar {...{ projectId, allowed }} current={shown} />;
  if (project.data?.deleting) return <Redirect to="/" replace />;
  return (
    <Page
      title={sectionName(shown ?? "home")}
      breadcrumb={project.data?.name}
      sidebar={sidebar}
      width={shown === "photos" || shown === "lines" ? "100%" : undefined}
    >
      {project.data?.archived_at && (
        <Alert color="gray" role="note">
          {t("archived")}
        </Alert>
      )}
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
