import { Alert, Button, Checkbox, Group, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatCount, formatDuration, formatMoney } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import type { SectionProps } from "../projects/section";
import { onSubmitFields } from "../shell/forms";
import { ErrorAlert, QueryResult } from "../shell/loading";
import { Panel } from "../shell/Panel";

const t = defineMessages({
  title: ["Ending the project", "结束项目"],
  about: [
    "An archived project is read-only and hidden from annotators and reviewers, and can be brought back. Only a site admin can delete one, or start the next from it.",
    "归档后项目只读，标注员和审核员不可见，可随时恢复。只有站点管理员可以删除项目，或以它为基础新建项目。",
  ],
  archive: ["Archive", "归档"],
  confirmArchive: [
    "Archive the project? People lose their open tasks at once, and labels that they have not sent yet are refused.",
    "归档本项目？成员手中的任务会立即收回，尚未发送的标注将被拒绝。",
  ],
  unarchive: ["Bring back from the archive", "取消归档"],
  next: ["Start the next from it", "以此为基础新建项目"],
  remove: ["Delete…", "删除…"],
  removeTitle: ["Delete the project", "删除项目"],
  lost: [
    "This can't be undone. Photos: {{photos}}. Accepted labels: {{labels}}. Releases: {{releases}}. Model versions: {{models}}. The hours, pay records and audit log go too.",
    "此操作无法撤销。将删除 {{photos}} 张照片、{{labels}} 条已通过的标注、{{releases}} 个发布版本、{{models}} 个模型版本，以及工时、报酬记录和操作日志。",
  ],
  unpaid: [
    "Not in any closed pay period: {{amount}}, for {{time}} of work. Labels that await review: {{waiting}}.",
    "尚未结算：{{amount}}，工时 {{time}}。待审核的标注：{{waiting}} 条。",
  ],
  despite: ["Delete the record of that work too", "同时删除这些工作的记录"],
  typeName: ["Type the project's name: {{name}}", "请输入项目名称：{{name}}"],
  removeNow: ["Delete for good", "永久删除"],
});

export function Ending({ project, user }: SectionProps) {
  const [, navigate] = useLocation();
  const [deleting, setDeleting] = useState(false);
  const toggle = useRefreshingMutation(() => {
    const [path, params] = ["/api/projects/{project_id}/archive", projectParams(project.id)] as const;
    return unwrap(project.archived_at ? api.DELETE(path, params) : api.PUT(path, params));
  });
  return (
    <Panel title={t("title")} summary={t("about")}>
      <Group>
        <Button
          variant="default"
          loading={toggle.isPending}
          onClick={() => (project.archived_at || window.confirm(t("confirmArchive"))) && toggle.mutate()}
        >
          {t(project.archived_at ? "unarchive" : "archive")}
        </Button>
        {user.site_admin && (
          <>
            <Button variant="default" onClick={() => navigate(`/?from=${project.id}`)}>
              {t("next")}
            </Button>
            <Button variant="light" color="red" onClick={() => setDeleting(true)}>
              {t("remove")}
            </Button>
          </>
        )}
      </Group>
      <ErrorAlert error={toggle.error} />
      <Modal opened={deleting} onClose={() => setDeleting(false)} title={t("removeTitle")}>
        <DeletionForm project={project} />
      </Modal>
    </Panel>
  );
}

function DeletionForm({ project }: Pick<SectionProps, "project">) {
  const path = "/api/projects/{project_id}/deletion";
  const [name, setName] = useState("");
  const stakes = useQuery({
    queryKey: ["stakes", project.id],
    queryFn: () => unwrap(api.GET(path, projectParams(project.id))),
    gcTime: 0,
  });
  const [, navigate] = useLocation();
  const remove = useRefreshingMutation(async (body: Api["DeletionRequest"]) => {
    await unwrap(api.POST(path, { ...projectParams(project.id), body }));
    navigate("/");
  });
  return (
    <QueryResult of={stakes}>
      {(found) => (
        <form
          onSubmit={onSubmitFields((field) => remove.mutate({ name, despite_unpaid: !!field("despite") }))}
        >
          <Stack>
            <Text>
              {t("lost", { ...found, photos: formatCount(found.photos), labels: formatCount(found.labels) })}
            </Text>
            {found.has_unpaid_work && (
              <Alert color="yellow">
                {t("unpaid", {
                  amount: formatMoney(found.unpaid, project.currency ?? ""),
                  time: formatDuration(found.unpaid_seconds),
                  waiting: formatCount(found.awaiting_review),
                })}
                <Checkbox mt="xs" name="despite" label={t("despite")} required />
              </Alert>
            )}
            <TextInput
              label={t("typeName", { name: project.name })}
              value={name}
              autoComplete="off"
              onChange={({ target }) => setName(target.value)}
            />
            <ErrorAlert error={remove.error} />
            <Button
              type="submit"
              color="red"
              disabled={name.trim() !== project.name}
              loading={remove.isPending}
            >
              {t("removeNow")}
            </Button>
          </Stack>
        </form>
      )}
    </QueryResult>
  );
}
