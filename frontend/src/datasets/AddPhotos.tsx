import { Button, FileButton, Group, Progress, Stack, Text, TextInput } from "@mantine/core";
import { IconPhotoUp } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { type Api, api, projectParams, unwrap } from "../api/client";
import { useRefreshingMutation } from "../api/hooks";
import { term } from "../i18n/terms";
import { JobCard } from "../jobs/JobCard";
import { useJobs } from "../jobs/useJobs";
import type { SectionProps } from "../projects/section";
import { ErrorAlert } from "../shell/loading";
import { Panel } from "../shell/Panel";
import { ImportOptions } from "./ImportOptions";
import { ImportPreview } from "./ImportPreview";
import { ImportReport } from "./ImportReport";
import { t } from "./messages";
import { droppedFiles, type PickedFile, Upload } from "./upload";

export function AddPhotos({ project, user }: SectionProps) {
  const [upload, setUpload] = useState(() => new Upload(project.id));
  const [picked, setPicked] = useState<PickedFile[]>([]);
  /** The S3 address to import from, or null when files are uploaded from this browser. */
  const [address, setAddress] = useState<string | null>(null);
  const [options, setOptions] = useState<Api["ImportOptionsRequest"]>({});
  const [sent, setSent] = useState(0);
  const jobs = useJobs(project.id, "import", 1);
  const preview = useMutation({
    mutationFn: (given: typeof options) => upload.send("preview", picked, given, setSent),
  });
  const reset = () => {
    setUpload(new Upload(project.id));
    setPicked([]);
    setAddress(null);
    setOptions({});
    setSent(0);
    preview.reset();
  };
  const send = useRefreshingMutation(
    () =>
      address === null
        ? upload.send("import", picked, options, setSent)
        : unwrap(
            api.POST("/api/projects/{project_id}/bucket-imports", {
              ...projectParams(project.id),
              body: { ...options, address },
            }),
          ),
    reset,
  );
  const createFields = () => {
    setOptions({ ...options, create_fields: true });
    preview.mutate({ ...options, create_fields: true });
  };
  const busy = send.isPending || preview.isPending;

  return (
    <Panel title={t("add")} description={t("about")}>
      {address === null ? (
        <DropZone count={picked.length} add={(more) => busy || setPicked((before) => [...before, ...more])}>
          {user.site_admin && !picked.length && (
            <Button variant="default" onClick={() => setAddress("s3://")}>
              {t("bucket")}
            </Button>
          )}
        </DropZone>
      ) : (
        <TextInput
          label={t("address")}
          value={address}
          onChange={({ target }) => setAddress(target.value)}
          autoFocus
        />
      )}
      {(picked.length > 0 || address !== null) && (
        <Stack>
          {address === null && <Text fw={550}>{t("picked", { count: picked.length })}</Text>}
          <ImportOptions
            {...{ project, options }}
            setOptions={(changed) => {
              setOptions(changed);
              preview.reset();
            }}
          />
          <ErrorAlert error={send.error ?? preview.error} />
          <Group>
            <Button loading={send.isPending} disabled={busy} onClick={() => send.mutate()}>
              {t("start")}
            </Button>
            {address === null && (
              <Button
                variant="default"
                loading={preview.isPending}
                disabled={busy}
                onClick={() => preview.mutate(options)}
              >
                {t("preview")}
              </Button>
            )}
            {busy ? (
              <Progress
                flex={1}
                value={(100 * sent) / (picked.length || 1)}
                aria-label={t("sending")}
                animated
              />
            ) : (
              <Button variant="default" onClick={reset}>
                {term("cancel")}
              </Button>
            )}
          </Group>
          {preview.data && !send.isPending && (
            <ImportPreview
              jobId={preview.data.id}
              createFields={options.create_fields ? undefined : createFields}
            />
          )}
        </Stack>
      )}
      {jobs.data?.map((job) => (
        <JobCard key={job.id} job={job}>
          {job.state === "done" && <ImportReport job={job} />}
        </JobCard>
      ))}
    </Panel>
  );
}

function DropZone({
  count,
  add,
  children,
}: {
  count: number;
  add(more: PickedFile[]): void;
  children: React.ReactNode;
}) {
  const [hovering, setHovering] = useState(false);
  const choose = (files: File[]) =>
    add(files.map((file) => ({ file, path: file.webkitRelativePath || file.name })));
  return (
    <Group
      justify="center"
      p="lg"
      bg={hovering ? "var(--mantine-color-jade-light)" : undefined}
      style={{ border: "2px dashed var(--rule)", borderRadius: 8 }}
      onDragOver={(event) => {
        event.preventDefault();
        setHovering(true);
      }}
      onDragLeave={() => setHovering(false)}
      onDrop={(event) => {
        event.preventDefault();
        setHovering(false);
        void droppedFiles(event.dataTransfer).then(add);
      }}
    >
      <IconPhotoUp size={26} color="var(--mantine-color-jade-7)" />
      <Text>{t("drop")}</Text>
      {(["files", "folder"] as const).map((what) => (
        <FileButton
          key={`${what}${count}`}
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
      {children}
    </Group>
  );
}
