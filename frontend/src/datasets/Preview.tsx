import { Image, SimpleGrid, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import { unfinished } from "../jobs/useJobs";
import { Problem, Waiting } from "../shell/feedback";
import { Findings } from "./ImportReport";
import { t } from "./words";

export function Preview({ jobId }: { jobId: number }) {
  const { data: job, error } = useQuery({
    queryKey: ["job", jobId],
    queryFn: () => answer(api.GET("/api/jobs/{job_id}", { params: { path: { job_id: jobId } } })),
    refetchInterval: ({ state }) => (state.data && unfinished(state.data) ? 400 : false),
  });
  if (error || job?.error) return <Problem error={error ?? job?.error} />;
  if (job?.state !== "done") return <Waiting />;
  return (
    <>
      <Text size="sm">{t("previewed", job.report)}</Text>
      <Findings job={job} />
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
