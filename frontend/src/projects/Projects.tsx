import {
  Button,
  Checkbox,
  Group,
  Modal,
  NativeSelect,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
  Title,
} from "@mantine/core";
import { IconPlus } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Redirect, useLocation, useSearchParams } from "wouter";
import { type Api, api, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { defineMessages } from "../i18n/i18n";
import { UnitChoice } from "../settings/UnitChoice";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { Page } from "../shell/Page";
import { ProjectCard } from "./ProjectCard";

const t = defineMessages({
  projects: ["Projects", "项目"],
  create: ["New project", "新建项目"],
  submit: ["Create project", "创建项目"],
  name: ["Name", "名称"],
  shopSigns: ["Shop signs", "店铺招牌"],
  shopSignsAbout: [
    "Each line is marked as a name, phone, address, advert or other, and lines are grouped into signs.",
    "为每一行标明店名、电话、地址、广告或其他，并将文本行组成招牌。",
  ],
  from: ["Start from", "基于项目"],
  nothing: ["An empty project", "空白项目"],
  fromAbout: [
    "It gets that project's settings, fields, guidelines, rates, people and active model, but no photos.",
    "沿用该项目的设置、字段、标注规范、单价、成员和当前模型，但不含照片。",
  ],
  alone: ["I am working alone", "我独自标注"],
  aloneAbout: ["Submitted labels are accepted at once, marked unchecked.", "提交即通过，并标记为未经抽检。"],
  noneAdmin: ["Create a project, then add photos and invite people.", "先新建项目，再添加照片并邀请成员。"],
  none: [
    "You are not in any project yet. Ask an admin for an invitation link.",
    "你还没有加入任何项目。请向管理员索取邀请链接。",
  ],
});

export default function Projects({ user }: { user: Api["User"] }) {
  const projects = useQuery({
    queryKey: ["projects"],
    queryFn: () => unwrap(api.GET("/api/projects")),
    refetchInterval: ({ state }) => state.data?.some(({ deleting }) => deleting) && 1000,
  });
  const from = useSearchParams()[0].get("from") ?? "";
  const [creating, setCreating] = useState(!!from && user.site_admin);
  if (projects.data?.length === 1 && !user.site_admin && !projects.data[0]?.deleting)
    return <Redirect to={`/projects/${projects.data[0]?.id}`} replace />;
  return (
    <Page title={t("projects")}>
      <Group justify="space-between">
        <Title size="h2">{t("projects")}</Title>
        {user.site_admin && (
          <Button leftSection={<IconPlus size={16} />} onClick={() => setCreating(true)}>
            {t("create")}
          </Button>
        )}
      </Group>
      <QueryResult of={projects}>
        {(rows) =>
          rows.length ? (
            <SimpleGrid cols={{ base: 1, sm: 2, md: 3 }}>
              {rows
                .toSorted((a, b) => Number(!!a.archived_at) - Number(!!b.archived_at))
                .map((project) => (
                  <ProjectCard key={project.id} project={project} />
                ))}
            </SimpleGrid>
          ) : (
            <Text c="dimmed">{t(user.site_admin ? "noneAdmin" : "none")}</Text>
          )
        }
      </QueryResult>
      <Modal opened={creating} onClose={() => setCreating(false)} title={t("create")} size="lg">
        <NewProjectForm from={from} projects={projects.data ?? []} />
      </Modal>
    </Page>
  );
}

function NewProjectForm({ from, projects }: { from: string; projects: Api["Project"][] }) {
  const [source, setSource] = useState(from);
  const [, navigate] = useLocation();
  const create = useRefreshingMutation(
    (body: Api["NewProjectRequest"]) => unwrap(api.POST("/api/projects", { body })),
    (project) => navigate(`/projects/${project.id}/photos`),
  );
  return (
    <form
      onSubmit={onSubmitFields((field) =>
        create.mutate(
          source
            ? { name: field("name"), copy_from: Number(source) }
            : {
                name: field("name"),
                unit: field("unit") as Api["NewProjectRequest"]["unit"],
                ...(field("template") && { template: "shop_signs" }),
                working_alone: !!field("alone"),
                time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
              },
        ),
      )}
    >
      <Stack>
        <TextInput name="name" label={t("name")} maxLength={100} required data-autofocus />
        {projects.length > 0 && (
          <NativeSelect
            label={t("from")}
            description={source && t("fromAbout")}
            data={[
              { value: "", label: t("nothing") },
              ...projects
                .filter(({ deleting }) => !deleting)
                .map(({ id, name }) => ({ value: `${id}`, label: name })),
            ]}
            value={source}
            onChange={({ target }) => setSource(target.value)}
          />
        )}
        {!source && (
          <>
            <UnitChoice defaultValue="lines" />
            <Checkbox name="template" label={t("shopSigns")} description={t("shopSignsAbout")} />
            <Checkbox name="alone" label={t("alone")} description={t("aloneAbout")} />
          </>
        )}
        <ErrorAlert error={create.error} />
        <Button type="submit" loading={create.isPending}>
          {t("submit")}
        </Button>
      </Stack>
    </form>
  );
}
