import { Button, Image, SimpleGrid, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { api, unwrap } from "../api/client";
import { isUnfinished } from "../jobs/useJobs";
import { ErrorAlert, Spinner } from "../shell/loading";
import { ImportDetails } from "./ImportReport";
import { t } from "./messages";

export function ImportPreview({
  jobId,
  createFields,
}: {
  jobId: number;
  createFields: (() => void) | undefined;
}) {
  const { data: job, error } = useQuery({
    queryKey: ["job", jobId],
    queryFn: () => unwrap(api.GET("/api/jobs/{job_id}", { params: { path: { job_id: jobId } } })),
    refetchInterval: ({ state }) => (state.data && isUnfinished(state.data) ? 400 : false),
  });
  if (error || job?.error) return <ErrorAlert error={error ?? job?.error} />;
  if (job?.state !== "done") return <Spinner />;
  return (
    <>
      <Text size="sm">{t("previewed", job.report)}</Text>
      <ImportDetails job={job}>
        {createFields && (
          <Button size="compact-sm" variant="light" w="fit-content" onClick={createFields}>
            {t("createThem")}
          </Button>
        )}
      </ImportDetails>
      <SimpleGrid cols={{ base: 1, sm: 2, md: 3 }}>
        {(job.report.pictures as { name: string; jpeg: string }[]).map(({ name, jpeg }) => (
          <figure key={name} style={{ margin: 0 }}>
            <Image src={`data:image/jpeg;base64,${jpeg}`} alt="" radius="md" />
            <Text component="figcaption" size="xs" truncate>
              {name}
            </Text>
          </figure>
        ))}
      </SimpleGrid>
    </>
  );
}
