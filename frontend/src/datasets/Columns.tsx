import { Autocomplete, Button, FileButton, Group, Pill, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { formatCount } from "../i18n/formats";
import { defineMessages } from "../i18n/i18n";
import { ErrorAlert } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { ENCODINGS } from "./ImportOptions";
import { CollapsibleList } from "./ImportReport";
import { t as importT } from "./messages";

const t = defineMessages({
  title: ["Further columns", "附加列"],
  about: [
    "A CSV or XLSX sheet with a row of headings: one column of the photos' paths or file names, and any others, such as an external id, a place or a date. Only admins see them.",
    "带表头的 CSV 或 XLSX 表格：一列为照片的路径或文件名，其余各列不限，如外部编号、地点或日期。仅管理员可见。",
  ],
  choose: ["Choose a sheet", "选择表格"],
  added: ["Columns: {{names}}. Photos: {{photos}}.", "列：{{names}}。照片：{{photos}} 张。"],
  problems: ["Rows and cells left out: {{count}}", "未导入的行和单元格：{{count}} 项"],
  remove: ["Delete the column {{name}}", "删除列 {{name}}"],
  confirm: ["Delete the column “{{name}}” from all photos?", "从所有照片中删除“{{name}}”列吗？"],
});

export function useColumns(projectId: number) {
  return useQuery({
    queryKey: ["columns", projectId],
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/columns", projectParams(projectId))),
  });
}

export function Columns({ projectId }: { projectId: number }) {
  const [encoding, setEncoding] = useState("");
  const columns = useColumns(projectId).data ?? [];
  const add = useRefreshingMutation((file: File) => {
    const form = new FormData();
    form.append("file", file);
    form.append("encoding", encoding);
    const request = { ...projectParams(projectId), body: { file: "" }, bodySerializer: () => form };
    return unwrap(api.POST("/api/projects/{project_id}/columns", request));
  });
  const remove = useRefreshingMutation((name: string) =>
    unwrap(
      api.POST("/api/projects/{project_id}/columns/remove", { ...projectParams(projectId), body: { name } }),
    ),
  );
  return (
    <Panel title={t("title")} description={t("about")}>
      <Group align="end">
        <FileButton key={add.submittedAt} onChange={(file) => file && add.mutate(file)}>
          {(button) => (
            <Button {...button} loading={add.isPending}>
              {t("choose")}
            </Button>
          )}
        </FileButton>
        <Autocomplete
          label={importT("encoding")}
          placeholder={importT("usual")}
          data={ENCODINGS}
          maxLength={40}
          value={encoding}
          onChange={setEncoding}
        />
      </Group>
      <ErrorAlert error={add.error ?? remove.error} />
      {add.data && (
        <>
          <Text role="status">
            {t("added", { names: add.data.columns.join(", "), photos: formatCount(add.data.photos) })}
          </Text>
          <CollapsibleList
            title={t("problems", { count: add.data.problem_count })}
            items={add.data.problems}
            open
          />
        </>
      )}
      <Pill.Group>
        {columns.map(({ name, photos }) => (
          <Pill
            key={name}
            size="md"
            withRemoveButton
            removeButtonProps={{ "aria-label": t("remove", { name }), "aria-hidden": false, tabIndex: 0 }}
            onRemove={() => window.confirm(t("confirm", { name })) && remove.mutate(name)}
          >
            {name} · {formatCount(photos)}
          </Pill>
        ))}
      </Pill.Group>
    </Panel>
  );
}
