import { Button, FileButton, Group, NativeSelect, Progress, SimpleGrid, Stack, Text } from "@mantine/core";
import { IconPhotoUp } from "@tabler/icons-react";
import { useState } from "react";
import type { Api } from "../api/client";
import { useChange } from "../api/hooks";
import { JobCard } from "../jobs/JobCard";
import { useJobs } from "../jobs/useJobs";
import { term } from "../language/terms";
import { words } from "../language/words";
import { Problem } from "../shell/feedback";
import { withFields } from "../shell/forms";
import { Panel } from "../shell/Panel";
import { ImportReport } from "./ImportReport";
import { dropped, type Picked, upload } from "./upload";

const t = words({
  add: ["Add photos", "添加照片"],
  about: [
    "JPEG, PNG, WebP, BMP or TIFF, with LSVT label files (.json) if there are any. Location and camera data are removed; faces and licence plates are not blurred.",
    "支持 JPEG、PNG、WebP、BMP、TIFF，可附带 LSVT 标注文件（.json）。位置和相机信息会被去除；人脸和车牌不会被模糊。",
  ],
  drop: ["Drop files or folders here", "将文件或文件夹拖到此处"],
  files: ["Choose files", "选择文件"],
  folder: ["Choose a folder", "选择文件夹"],
  picked: [
    "Chosen: {{photos}} photos or other files, {{labels}} label files",
    "已选择 {{photos}} 个照片或其他文件、{{labels}} 个标注文件",
  ],
  tasks: ["Tasks for photos with no label", "为未标注的照片创建任务"],
  later: ["Decide later", "稍后决定"],
  standing: ["Labels come in as", "标注导入为"],
  accepted: ["Accepted", "已通过"],
  review: ["Work to review", "待审核"],
  suggestions: ["Suggestions", "建议"],
  split: ["Split", "数据划分"],
  automatic: ["Automatic", "自动"],
  frame: ["Labels of rotated photos fit", "旋转照片的标注对应"],
  ask: ["Ask if unclear", "不明确时询问"],
  upright: ["The upright photo", "摆正后的照片"],
  stored: ["The stored pixels", "原始像素"],
  start: ["Import", "导入"],
  sending: ["Uploading", "正在上传"],
});

export function AddPhotos({ project }: { project: Api["Project"] }) {
  const [picked, setPicked] = useState<Picked[]>([]);
  const [sent, setSent] = useState(0);
  const [hovering, setHovering] = useState(false);
  const jobs = useJobs(project.id, "import", 1);
  const send = useChange(
    (options: Api["ImportOptionsRequest"]) => {
      setSent(0);
      return upload(project.id, picked, options, setSent);
    },
    () => setPicked([]),
  );
  const add = (more: Picked[]) => send.isPending || setPicked((before) => [...before, ...more]);
  const choose = (files: File[]) =>
    add(files.map((file) => ({ file, path: file.webkitRelativePath || file.name })));
  const labels = picked.filter(({ path }) => /\.json$/i.test(path)).length;
  const options = <Value extends string>(name: (value: Value) => string, values: Value[], blank?: string) => [
    ...(blank ? [{ value: "", label: blank }] : []),
    ...values.map((value) => ({ value, label: name(value) })),
  ];

  return (
    <Panel title={t("add")} about={t("about")}>
      <Group
        justify="center"
        p="lg"
        bg={hovering ? "jade.0" : undefined}
        style={{ border: "2px dashed var(--rule)", borderRadius: 8 }}
        onDragOver={(event) => {
          event.preventDefault();
          setHovering(true);
        }}
        onDragLeave={() => setHovering(false)}
        onDrop={(event) => {
          event.preventDefault();
          setHovering(false);
          void dropped(event.dataTransfer).then(add);
        }}
      >
        <IconPhotoUp size={26} color="var(--mantine-color-jade-7)" />
        <Text>{t("drop")}</Text>
        {(["files", "folder"] as const).map((what) => (
          <FileButton
            key={`${what}${picked.length}`}
            multiple
            onChange={choose}
            inputProps={what === "folder" ? ({ webkitdirectory: "" } as object) : {}}
          >
            {(button) => (
              <Button {...button} variant="default">
                {t(what)}
              </Button>
            )}
          </FileButton>
        ))}
      </Group>
      {picked.length > 0 && (
        <form
          onSubmit={withFields((field) =>
            send.mutate(
              Object.fromEntries(
                ["tasks", "standing", "split", "frame"].map((name) => [name, field(name) || undefined]),
              ),
            ),
          )}
        >
          <Stack>
            <Text fw={550}>{t("picked", { photos: picked.length - labels, labels })}</Text>
            <SimpleGrid cols={{ base: 1, sm: 2, md: 4 }}>
              <NativeSelect
                name="tasks"
                label={t("tasks")}
                data={options(term, ["full", "weak"], t("later"))}
              />
              <NativeSelect
                name="split"
                label={t("split")}
                data={options(term, ["train", "val", "test"], t("automatic"))}
              />
              {labels > 0 && (
                <>
                  <NativeSelect
                    name="standing"
                    label={t("standing")}
                    data={options(
                      t,
                      project.working_alone
                        ? ["accepted", "suggestions"]
                        : ["accepted", "review", "suggestions"],
                    )}
                  />
                  <NativeSelect
                    name="frame"
                    label={t("frame")}
                    data={options(t, ["upright", "stored"], t("ask"))}
                  />
                </>
              )}
            </SimpleGrid>
            <Problem error={send.error} />
            <Group>
              <Button type="submit" loading={send.isPending}>
                {t("start")}
              </Button>
              {send.isPending ? (
                <Progress flex={1} value={(100 * sent) / picked.length} aria-label={t("sending")} animated />
              ) : (
                <Button variant="default" onClick={() => setPicked([])}>
                  {term("cancel")}
                </Button>
              )}
            </Group>
          </Stack>
        </form>
      )}
      {jobs.data?.map((job) => (
        <JobCard key={job.id} job={job}>
          {job.state === "done" && <ImportReport job={job} />}
        </JobCard>
      ))}
    </Panel>
  );
}
