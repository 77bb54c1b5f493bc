import { Button, FileButton, Group, Text } from "@mantine/core";
import { IconCamera } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { answer, api, inProject } from "../api/client";
import { term } from "../language/terms";
import { words } from "../language/words";
import { Problem } from "../shell/feedback";
import { Panel } from "../shell/Panel";
import { asForm, batches, persistently } from "./upload";

const t = words({
  title: ["Contribute photos", "贡献照片"],
  about: [
    "Faces and licence plates are blurred, and the location is removed, before anybody but an admin sees them.",
    "除管理员外，他人看到照片之前会先模糊人脸和车牌，并去除位置信息。",
  ],
  camera: ["Take a photo", "拍照"],
  files: ["Choose photos", "选择照片"],
  received: ["Thank you. Photos received: {{count}}.", "谢谢！已收到 {{count}} 张照片。"],
});

export default function Contribute({ projectId }: { projectId: number }) {
  const send = useMutation({
    mutationFn: async (files: File[]) => {
      const all = { received: 0, refused: [] as string[] };
      for (const batch of batches(files.map((file) => ({ file, path: file.name })))) {
        const { received, refused } = await persistently(() =>
          answer(
            api.POST("/api/projects/{project_id}/contributions", {
              ...inProject(projectId),
              ...asForm(batch),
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
    <Panel title={t("title")} about={t("about")}>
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
      <Problem error={send.error ?? send.data?.refused.join(" ")} />
      <Text role="status">{!!send.data?.received && t("received", { count: send.data.received })}</Text>
    </Panel>
  );
}
