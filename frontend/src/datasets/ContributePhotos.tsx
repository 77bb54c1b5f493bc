import { Button, FileButton, Group, Text } from "@mantine/core";
import { IconCamera } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { api, projectParams, unwrap } from "../api/client";
import { defineMessages } from "../i18n/i18n";
import { term } from "../i18n/terms";
import { ErrorAlert } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { asMultipart, splitIntoBatches, withRetries } from "./upload";

const t = defineMessages({
  title: ["Contribute photos", "贡献照片"],
  about: [
    "Faces and licence plates are blurred, and the location is removed, before anybody but an admin sees them.",
    "除管理员外，他人看到照片之前会先模糊人脸和车牌，并去除位置信息。",
  ],
  camera: ["Take a photo", "拍照"],
  files: ["Choose photos", "选择照片"],
  received: ["Thank you. Photos received: {{count}}.", "谢谢！已收到 {{count}} 张照片。"],
});

export default function ContributePhotos({ projectId }: { projectId: number }) {
  const send = useMutation({
    mutationFn: async (files: File[]) => {
      const all = { received: 0, refused: [] as string[] };
      for (const batch of splitIntoBatches(files.map((file) => ({ file, path: file.name })))) {
        const { received, refused } = await withRetries(() =>
          unwrap(
            api.POST("/api/projects/{project_id}/contributions", {
              ...projectParams(projectId),
              ...asMultipart(batch),
            }),
          ),
        );
        all.received += received;
        all.refused.push(...refused);
      }
      return all;
    },
  });
  return (
    <Panel title={t("title")} description={t("about")}>
      <Group key={send.submittedAt}>
        <FileButton accept="image/*" capture="environment" onChange={(file) => file && send.mutate([file])}>
          {(button) => (
            <Button {...button} loading={send.isPending} leftSection={<IconCamera size={18} />}>
              {t("camera")}
            </Button>
          )}
        </FileButton>
        <FileButton accept="image/*,.heic,.heif" multiple onChange={(files) => send.mutate(files)}>
          {(button) => (
            <Button {...button} variant="default" disabled={send.isPending}>
              {t("files")}
            </Button>
          )}
        </FileButton>
        {send.isError && <Button onClick={() => send.mutate(send.variables)}>{term("retry")}</Button>}
      </Group>
      <ErrorAlert error={send.error ?? send.data?.refused.join(" ")} />
      <Text role="status">{!!send.data?.received && t("received", { count: send.data.received })}</Text>
    </Panel>
  );
}
