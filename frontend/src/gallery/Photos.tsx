import { Button, Group, Stack } from "@mantine/core";
import { IconListCheck, IconPhotoUp, IconTable } from "@tabler/icons-react";
import { useEffect, useState } from "react";
import { AddPhotos } from "../datasets/AddPhotos";
import { BlurStatus } from "../datasets/BlurStatus";
import { Columns } from "../datasets/Columns";
import { isUnfinished, useJobs } from "../jobs/useJobs";
import { useProgress } from "../projects/queries";
import type { SectionProps } from "../projects/section";
import { CreateTasksForm } from "./CreateTasksForm";
import { Gallery } from "./Gallery";
import { t } from "./messages";

const PANELS = { addPhotos: IconPhotoUp, sampleTasks: IconListCheck, columns: IconTable };
type PanelName = keyof typeof PANELS;

export default function Photos({ project, user }: SectionProps) {
  const [shown, setShown] = useState<PanelName | null>(null);
  const empty = useProgress(project.id).data?.images === 0;
  const importing = useJobs(project.id, "import", 1).data?.some(isUnfinished);
  useEffect(() => {
    if (empty || importing) setShown((before) => before ?? "addPhotos");
  }, [empty, importing]);
  const buttons = (
    <Group gap="xs">
      {Object.entries(PANELS).map(([name, Icon]) => (
        <Button
          key={name}
          size="xs"
          variant={shown === name ? "filled" : "default"}
          leftSection={<Icon size={16} />}
          aria-expanded={shown === name}
          disabled={empty && name !== "addPhotos"}
          onClick={() => setShown(shown === name ? null : (name as PanelName))}
        >
          {t(name as PanelName)}
        </Button>
      ))}
    </Group>
  );
  return (
    <>
      <BlurStatus projectId={project.id} />
      <Gallery projectId={project.id} aside={buttons}>
        {/* It stays mounted, so that an upload goes on while it is closed. */}
        <Stack display={shown === "addPhotos" ? undefined : "none"}>
          <AddPhotos project={project} user={user} />
        </Stack>
        {shown === "sampleTasks" && <CreateTasksForm projectId={project.id} />}
        {shown === "columns" && <Columns projectId={project.id} />}
      </Gallery>
    </>
  );
}
